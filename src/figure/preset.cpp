#include "figure/preset.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "core/error.h"
#include "core/text.h"

namespace reglab {
namespace {

using Json = nlohmann::json;

std::string written(const Json& value, int indent = -1) {
  return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

Json value_to_json(const Parameter& parameter, const Value& value) {
  if (parameter.kind == Kind::kNumber) return value.number;
  if (parameter.kind == Kind::kInteger) return static_cast<std::int64_t>(value.number);
  if (parameter.kind == Kind::kFlag) return value.number != 0;
  if (parameter.kind != Kind::kRows) return parameter.write(value);
  Json rows = Json::array();
  for (std::size_t index = 0; index < value.numbers.size(); ++index) {
    if (index % parameter.columns.size() == 0) rows.push_back(Json::array());
    rows.back().push_back(value.numbers[index]);
  }
  return rows;
}

Value value_from_json(const Parameter& parameter, const Json& json) {
  // A string is read as a link's value is, which also suits a value taken from a form.
  if (json.is_string()) return parameter.parse(json.get_ref<const std::string&>());
  Value value;
  if (json.is_number() && parameter.kind <= Kind::kInteger) {
    value = json.get<double>();
  } else if (json.is_boolean() && parameter.kind == Kind::kFlag) {
    value = json.get<bool>() ? 1 : 0;
  } else if (json.is_array() && parameter.kind == Kind::kRows) {
    for (const Json& row : json) {
      if (!row.is_array() || row.size() != parameter.columns.size()) parameter.refuse(in_quotes(written(row)));
      for (const Json& cell : row) {
        const double typed = cell.is_string() ? parse_number(cell.get_ref<const std::string&>()).value_or(NAN) : NAN;
        value.numbers.push_back(cell.is_number() ? cell.get<double>() : typed);
      }
    }
  } else {
    // JSON cannot hold NaN or infinity, so the bridge sends them as {"$number": "NaN"}.
    parameter.refuse(written(json.contains("$number") ? json["$number"] : json).substr(0, 40));
  }
  parameter.check(value);
  return value;
}

/// With `notices`, a bad value is noted and passed over; but not a bad table, which would cost the reader their own.
Changes read_values(const Definition& definition, const Json& values, Notices* notices) {
  if (!values.is_object()) throw Error("The state must be an object of parameters and their values");
  const State initial(definition.parameters);
  Changes changes;
  for (auto item = values.begin(); item != values.end(); ++item) {
    bool table = false;
    try {
      const Parameter& parameter = initial.parameter(item.key());
      table = parameter.kind == Kind::kAttachment;
      changes.push_back({item.key(), value_from_json(parameter, *item)});
    } catch (const Error& error) {
      if (!notices || table) throw;
      notices->push_back(notice_of(error));
    }
  }
  return changes;
}

/// Printing JSON recurses, so a deep nest could overflow the stack. A preset is four deep.
bool is_shallow(std::string_view text) {
  int depth = 0;
  bool in_string = false;
  for (std::size_t index = 0; index < text.size() && depth <= 16; ++index) {
    const char character = text[index];
    if (character == '\\') ++index;
    if (character == '"') in_string = !in_string;
    if (!in_string) depth += (character == '[' || character == '{') - (character == ']' || character == '}');
  }
  return depth <= 16;
}

}  // namespace

Json to_json(const State& state) {
  Json values = Json::object();
  for (const Parameter& parameter : state.parameters()) {
    values[parameter.key] = value_to_json(parameter, state[parameter.key]);
  }
  return values;
}

Changes changes_from_json(const Definition& definition, const Json& values) {
  return read_values(definition, values, nullptr);
}

std::string write_preset(const Definition& definition, const State& state) {
  Json preset;
  preset["v"] = kFormatVersion;
  preset["figure"] = definition.name;
  preset["state"] = to_json(state);
  return written(preset, 2) + "\n";
}

Changes read_preset(const Definition& definition, std::string_view text, Notices& notices) {
  const Json preset = is_shallow(text) ? Json::parse(text, nullptr, false) : Json();
  if (!preset.contains("state") || !preset.contains("figure") || !preset["figure"].is_string()) {
    throw Error("This is not a whole Reglab preset. Open a .json file that “Save preset” made");
  }
  const auto& figure = preset["figure"].get_ref<const std::string&>();
  if (figure != definition.name) {
    throw Error("This preset is for the figure " + in_quotes(figure) + ", not " + in_quotes(definition.name));
  }
  if (preset.contains("v") && preset["v"].is_number() && preset["v"].get<double>() > kFormatVersion) {
    notices.emplace_back("This preset is from a newer version of Reglab, so parts of it may not apply.");
  }
  return read_values(definition, preset["state"], &notices);
}

}  // namespace reglab
