// The calls that read and write links.
#include <algorithm>

#include "api/open_figures.h"
#include "figures/linear/own_table.h"
#include "figures/linear/table_file.h"

namespace reglab {
namespace {

/// What stands before the keys of figures in the lesson, where that may not be their names.
std::vector<std::string> prefixes_argument(const Call& call) {
  return call.has("prefixes") ? call.names("prefixes") : std::vector<std::string>();
}

/// `fragment`, of the lesson or of embed.html.
const Registration kRead("link.read", [](Call& call) {
  const std::string& fragment = call.text("fragment");
  const Link link =
      call.flag("lesson", false) ? read_lesson_link(fragment, prefixes_argument(call)) : read_embed_link(fragment);
  Json json;
  json["figures"] = link.figures;
  json["section"] = link.section;
  json["figure"] = link.figure;
  json["settings"] = link.settings;
  json["attributes"] = link.attributes;
  json["notices"] = link.notices;
  return json;
});

/// What follows "#" in a link to embed.html, with the call's `attributes`.
std::string embed_fragment(const Call& call, const std::string& settings) {
  std::vector<std::string> parts{setting("figure", figure_argument(call).session.definition().name), settings};
  Attributes attributes = attributes_argument(call);
  for (const std::string_view key : attribute_keys()) parts.push_back(setting(key, attributes[std::string(key)]));
  return versioned(parts);
}

/// A figure's settings in the address of the call's `page`. Of a figure that holds a reader's own table it says only
/// that, since even the names of its columns are theirs.
std::string address_settings(const Call& call, const State& given, const std::string& prefix) {
  const State state = as_linked(given, call.has("page") ? call.text("page") : "");
  return state.has_attachment() ? setting(prefix + "table", kTableLeftOut) : write_settings(state, prefix, false);
}

/// What follows "#" in a link to the lesson: `settings`, then each of the figures in `ids` that has been changed, then
/// the `section`. `prefixes` go with `ids`, one for one.
std::string lesson_fragment(const Call& call, const std::string& settings) {
  std::vector<std::string> parts{settings};
  const std::vector<std::int64_t> ids = call.integers("ids", 1, INT32_MAX);
  const std::vector<std::string> prefixes = prefixes_argument(call);
  for (std::size_t index = 0; index < ids.size(); ++index) {
    const Session& session = figure_with_id(ids[index]).session;
    if (session.state() == State(session.definition().parameters)) continue;
    const std::string& prefix = index < prefixes.size() ? prefixes[index] : session.definition().name;
    parts.push_back(address_settings(call, session.state(), prefix + "."));
  }
  parts.push_back(setting("section", call.text("section")));
  return std::ranges::all_of(parts, &std::string::empty) ? "" : versioned(parts);
}

/// A link to one figure, on the `page` given. With a `section` it is in the lesson's form, and carries the other
/// figures in `ids` too. `table` says what became of a reader's own table: "none", "inside", or "too large", in which
/// case there is no link. With `settings`, it is a link to that state rather than the present one. With `data`,
/// it names a file at that address in place of the table.
const Registration kWrite("link.write", [](Call& call) {
  const Session& session = figure_argument(call).session;
  Notices unread;
  const State state = as_linked(
      call.has("settings") ? restated(session, read_settings(session.definition(), call.text("settings"), unread))
                           : session.state(),
      call.text("page"), call.has("data") ? call.text("data") : "");
  Json json;
  json["table"] = state.has_attachment() ? "too large" : "none";
  for (const Parameter& parameter : state.parameters()) {
    const auto& attachment = state[parameter.key].attachment;
    if (attachment && attachment->least_length() > kLongestLinkWithTable) return json;
  }
  const std::string settings = write_settings(state, "", true);
  const std::string& prefix = call.has("prefix") ? call.text("prefix") : session.definition().name;
  const std::string link = call.text("page") + "#" +
                           (call.has("section") ? lesson_fragment(call, write_settings(state, prefix + ".", true))
                                                : embed_fragment(call, settings));
  if (state.has_attachment() && link.size() > kLongestLinkWithTable) return json;
  if (state.has_attachment()) json["table"] = "inside";
  json["link"] = link;
  // For the element's snippet, which may outlive this format.
  json["settings"] = versioned({settings});
  return json;
});

/// What follows "#" in the address bar, which never holds a reader's table: for the lesson, and for embed.html.
const Registration kLesson("link.lesson", [](Call& call) -> Json { return lesson_fragment(call, ""); });

const Registration kAddress("link.address", [](Call& call) -> Json {
  return embed_fragment(call, address_settings(call, figure_argument(call).session.state(), ""));
});

}  // namespace
}  // namespace reglab
