// The calls that read and write links.
#include <algorithm>

#include "api/open_figures.h"

namespace reglab {
namespace {

/// `fragment`, of the lesson or of embed.html.
const Registration kRead("link.read", [](Call& call) {
  const std::string& fragment = call.text("fragment");
  const Link link = call.flag("lesson", false) ? read_lesson_link(fragment) : read_embed_link(fragment);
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

/// The same for the lesson: `settings`, then each of the figures in `ids` that has been changed, then the `section`.
/// A figure in `ids` that holds a reader's table is left out whole, since even its column names are theirs.
std::string lesson_fragment(const Call& call, const std::string& settings) {
  std::vector<std::string> parts{settings};
  for (const std::int64_t id : call.integers("ids", 1, INT32_MAX)) {
    const Session& session = figure_with_id(id).session;
    if (session.state().has_attachment() || session.state() == State(session.definition().parameters)) continue;
    parts.push_back(write_settings(session.state().spelled_out(), session.definition().name + ".", false));
  }
  parts.push_back(setting("section", call.text("section")));
  return std::ranges::all_of(parts, &std::string::empty) ? "" : versioned(parts);
}

/// A link to one figure, on the `page` given. With a `section` it is in the lesson's form, and carries the other
/// figures in `ids` too. `table` says what became of a reader's own table: "none", "inside", or "too large", in which
/// case there is no link. With `settings`, it is a link to that state rather than the present one.
const Registration kWrite("link.write", [](Call& call) {
  const Session& session = figure_argument(call).session;
  Notices unread;
  const State state =
      (call.has("settings") ? restated(session, read_settings(session.definition(), call.text("settings"), unread))
                            : session.state())
          .spelled_out();
  Json json;
  json["table"] = state.has_attachment() ? "too large" : "none";
  for (const Parameter& parameter : state.parameters()) {
    const auto& attachment = state[parameter.key].attachment;
    if (attachment && attachment->least_length() > kLongestLinkWithTable) return json;
  }
  const std::string settings = write_settings(state, "", true);
  const std::string link =
      call.text("page") + "#" +
      (call.has("section") ? lesson_fragment(call, write_settings(state, session.definition().name + ".", true))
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
  const State& state = figure_argument(call).session.state();
  return embed_fragment(call, state.has_attachment() ? "" : write_settings(state.spelled_out(), "", false));
});

}  // namespace
}  // namespace reglab
