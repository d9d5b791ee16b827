#include "figures/linear/table_file.h"

#include "core/base/error.h"
#include "core/base/wording.h"
#include "figures/linear/own_table.h"

namespace reglab {
namespace {

/// The part of an address after its last slash.
std::string_view file_name(std::string_view address) {
  address = address.substr(0, address.find('?'));
  return address.substr(address.rfind('/') + 1);
}

/// "https://example.org/", or nothing for an address that names no site.
std::string_view site_of(std::string_view address) {
  const std::size_t slashes = address.find("://");
  return address.substr(0, slashes == std::string_view::npos ? 0 : address.find('/', slashes + 3) + 1);
}

}  // namespace

Notices supply_file(Session& session, const SharedTable& table, const std::string& address) {
  const State state = session.state();
  if (!awaits_file(state)) refuse("This figure is not waiting for a file");
  Notices notices;
  if (const std::string& expected = state.text("fingerprint");
      !expected.empty() && expected != fingerprint_of(*table)) {
    notices.push_back(
        fill("The file {q} has changed since this link was made, so the numbers may differ from its author's. Put the "
             "old file back, or make a new link.",
             {file_name(state.text("data"))}));
  }
  const Changes file{
      {"table", attached(table)}, {"data", address.empty() ? state.text("data") : address}, {"fingerprint", ""}};
  Changes with_choices = kept_through(state, "table");
  with_choices.insert(with_choices.end(), file.begin(), file.end());
  try {
    session.amend(with_choices);
  } catch (const Error& error) {
    session.amend(file);
    notices.push_back(notice_of(error));
  }
  return notices;
}

State as_linked(const State& state, std::string_view page, std::string address) {
  State whole = state.spelled_out();
  if (!whole.has_attachment()) return whole;
  if (address.empty()) address = whole.text("data");
  if (address.empty()) return whole;
  const std::string_view site = site_of(address);
  Changes changes = kept_through(whole, "data");
  if (site.empty() || site == site_of(page)) {
    changes.push_back({"data", address.substr(site.empty() ? 0 : site.size() - 1)});
    changes.push_back({"fingerprint", fingerprint_of(*table_of(whole))});
    changes.push_back({"table", {}});
  } else {
    changes.push_back({"data", ""});
  }
  return whole.with(changes);
}

std::string waiting_sentence(const State& state) { return fill("Waiting for {q}.", {file_name(state.text("data"))}); }

void draw_waiting(Scene& scene, Rect area, const State& state) {
  scene.add(Box{area, Role::kWash, {}, 8});
  scene.text(shortened(waiting_sentence(state), kBodyFont, area.width - 16), area.centre(),
             {kBodyFont, Role::kMuted, Align::kCentre});
}

}  // namespace reglab
