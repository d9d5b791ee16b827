// The calls that write a file which may be large, a part at a time.
#include <map>
#include <utility>

#include "api/open_figures.h"

namespace reglab {
namespace {

std::map<std::int64_t, TextParts> files;
std::int64_t last_file = 0;

Json begin(TextParts parts) {
  files.emplace(++last_file, std::move(parts));
  return last_file;
}

const Registration kCsv("file.csv",
                        [](Call& call) { return begin(csv_parts(figure_argument(call).session.figure().data())); });

/// The next part of a `file` that another of these calls began. After "", or an error, the file is forgotten.
const Registration kNext("file.next", [](Call& call) -> Json {
  auto file = files.extract(call.integer("file", 1, last_file));
  std::string part = file ? file.mapped()() : "";
  if (!part.empty()) files.insert(std::move(file));
  return part;
});

}  // namespace
}  // namespace reglab
