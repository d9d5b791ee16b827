// The calls that describe the product itself, for the page and for the build.
#include "api/open_figures.h"
#include "core/base/text.h"
#include "figures/linear/own_table.h"

namespace reglab {
namespace {

const Registration kDefinition("definition", [](Call& call) {
  const Definition& definition = definition_of(call.text("name"));
  Json json;
  json["name"] = definition.name;
  json["title"] = definition.title;
  json["asset"] = definition.asset;
  json["takesTable"] = std::ranges::count(definition.parameters, Kind::kAttachment, &Parameter::kind) > 0;
  json["opensOnTable"] = json["takesTable"].get<bool>() && !takes_one_feature(State(definition.parameters));
  Json& presets = json["presets"] = Json::array();
  for (const Preset& preset : definition.presets) {
    Json& row = presets.emplace_back();
    row["key"] = preset.key;
    row["title"] = preset.title;
  }
  Json& parameters = json["parameters"] = Json::array();
  for (const Parameter& parameter : definition.parameters) {
    Json& row = parameters.emplace_back();
    row["key"] = parameter.key;
    row["label"] = parameter.label;
    row["takes"] = parameter.expectation();
    row["initial"] = parameter.write(parameter.initial);
  }
  Json& layers = json["layers"] = Json::array();
  for (const FigureLayer& layer : definition.layers) {
    Json& row = layers.emplace_back();
    row["key"] = layer.key;
    row["label"] = layer.label;
    row["includes"] = layer.includes;
    row["sketchable"] = layer.sketchable;
  }
  return json;
});

const Registration kNames("names", [](Call& /*call*/) {
  Json names = Json::array();
  for (const Definition& definition : catalogue()) names.push_back(definition.name);
  return names;
});

const Registration kPalette("palette", [](Call& call) {
  const Theme theme = theme_argument(call);
  Json palette;
  for (int index = 1; index < kRoleCount; ++index) {
    palette[name_of(static_cast<Role>(index))] = "#" + in_hexadecimal(theme[static_cast<Role>(index)], 6);
  }
  return palette;
});

/// Where the font file lies in the module's memory: [address, size].
const Registration kFont("font", [](Call& call) -> Json {
  const auto file = font_file(call.flag("bold", false) ? Weight::kBold : Weight::kRegular);
  return std::vector<std::size_t>{reinterpret_cast<std::uintptr_t>(file.data()), file.size()};
});

}  // namespace
}  // namespace reglab
