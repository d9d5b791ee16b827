#include "controls/control_input.h"

#include "core/base/wording.h"
#include "model/slider.h"

namespace reglab {

Value typed_value(Parameter parameter, std::string text) {
  parameter.key = parameter.label;  // A complaint should name what the reader can see.
  std::erase(text, ' ');
  const std::size_t comma = text.find(',');
  if (comma != std::string::npos && text.find('.') == std::string::npos) {
    if (text.size() - comma == 4 && comma > 0 && text[0] != '0') {
      refuse("{q} could be a decimal or a thousand. Type it with a decimal point, or with no comma", {text});
    }
    text[comma] = '.';
  }
  return parameter.parse(text);
}

void apply_input(const Control& control, const ControlInput& input, Session& session) {
  const std::string& key = control.key;
  if (control.widget == Widget::kButton) {
    session.press(key);
  } else if (input.position) {
    session.adjust({key, Slider(*control.parameter).value(*input.position)});
  } else if (input.text) {
    session.adjust({key, typed_value(session.state().parameter(key), *input.text)});
  } else if (control.widget == Widget::kSwitch) {
    session.adjust({key, 1 - session.state().number(key)});
  }
}

Control control_with_key(const Session& session, std::string_view key) {
  const std::vector<Control> controls = controls_of(session);
  const auto found = std::ranges::find(controls, key, &Control::key);
  if (found == controls.end()) refuse("{q} is not a control of this figure", {key});
  return *found;
}

}  // namespace reglab
