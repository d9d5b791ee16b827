// The calls that read and write links.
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
  json["hide"] = link.hide;
  json["theme"] = link.theme;
  json["notices"] = link.notices;
  return json;
});

/// A link to one figure, on the `page` given. With a `section` it is in the lesson's form. `table` says what became of
/// a reader's own table: "none", "inside", or "too large", in which case there is no link.
const Registration kWrite("link.write", [](Call& call) {
  const Session& session = figure_argument(call).session;
  const State& state = session.state();
  const std::string& name = session.definition().name;
  Json json;
  json["table"] = state.has_attachment() ? "too large" : "none";
  for (const Parameter& parameter : state.parameters()) {
    const auto& attachment = state[parameter.key].attachment;
    if (attachment && attachment->least_length() > kLongestLinkWithTable) return json;
  }
  const std::string settings = write_settings(state, "", true);
  const std::string link =
      call.text("page") + "#" +
      (call.has("section") ? sealed({write_settings(state, name + ".", true), setting("section", call.text("section"))})
                           : sealed({setting("figure", name), settings, setting("hide", call.text("hide")),
                                     setting("theme", call.text("theme"))}));
  if (state.has_attachment() && link.size() > kLongestLinkWithTable) return json;
  if (state.has_attachment()) json["table"] = "inside";
  json["link"] = link;
  json["settings"] = settings;
  return json;
});

/// The lesson's address: each of the figures in `ids` that has been changed, and the `section`. A figure that holds a
/// reader's table is left out whole, since even its column names are theirs.
const Registration kAddress("link.address", [](Call& call) -> Json {
  std::vector<std::string> parts;
  for (const Json& id : call.json("ids")) {
    const Session& session = figure_with_id(id.get<std::int64_t>()).session;
    if (session.state().has_attachment() || session.state() == State(session.definition().parameters)) continue;
    parts.push_back(write_settings(session.state(), session.definition().name + ".", false));
  }
  parts.push_back(setting("section", call.text("section")));
  return parts.size() == 1 && parts[0].empty() ? "" : sealed(parts);
});

}  // namespace
}  // namespace reglab
