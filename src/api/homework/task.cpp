#include "api/homework/task.h"

#include <algorithm>

#include "api/homework/student.h"
#include "core/base/wording.h"
#include "figures/linear/own_table.h"
#include "figures/networks/schedule.h"
#include "model/glide.h"

namespace reglab {
namespace {

bool holds(const Keys& keys, std::string_view key) { return std::ranges::find(keys, key) != keys.end(); }

bool offers(const Task& task, std::string_view key) {
  return !holds(task.hidden, key) && !holds(task.hidden, "controls");
}

/// Whether a parameter that is open gives this value to that key whenever it is set.
bool is_implied(const Keys& open, const State& state, const std::string& key) {
  return std::ranges::any_of(open, [&](const std::string& other) {
    return std::ranges::count(state.parameter(other).implies, std::pair(key, state[key])) > 0;
  });
}

bool is_unchanged(const Parameter& parameter, const State& start, const State& state) {
  const std::string& key = parameter.key;
  // A change in mid-run goes into the schedule, so each strength is compared over the whole run instead.
  if (key == "schedule") return true;
  if (holds(parameter.resets, "schedule")) {
    return std::ranges::equal(stretches_of(start, key, final_step(start)), stretches_of(state, key, final_step(state)),
                              [](Stretch a, Stretch b) { return a.from == b.from && a.value == b.value; });
  }
  // Share writes a file's address from the root of the site.
  const auto file_name = [&](const State& from) { return from.text(key).substr(from.text(key).rfind('/') + 1); };
  if (key == "data") return state.text(key).empty() || file_name(start) == file_name(state);
  if (key == "fingerprint") return state.text(key).empty() || state.text(key) == fingerprint_of(*table_of(start));
  const auto& [first, second] = std::pair(start[key].attachment, state[key].attachment);
  if (first == second || !first || !second) return start[key] == state[key];
  return first->least_length() == second->least_length() && parameter.write(first) == parameter.write(second);
}

std::string complaint(const Parameter& parameter, const State& start, const State& state) {
  const std::string& key = parameter.key;
  const std::string& name = parameter.place == Place::kNowhere ? key : parameter.label;
  if (parameter.kind == Kind::kAttachment || key == "data" || key == "fingerprint")
    return "The table is not the task’s.";
  if (key == "points") return "The points have been changed, and the task keeps them fixed.";
  if (parameter.kind == Kind::kRows || parameter.kind == Kind::kText || start[key] == state[key]) {
    return fill("{q} has been changed, and the task keeps it fixed.", {name});
  }
  return fill("{q} is {}, but the task keeps it at {}.",
              {name, parameter.write(state[key]), parameter.write(start[key])});
}

bool has_seed(const State& state) { return std::ranges::count(state.parameters(), "seed", &Parameter::key) > 0; }

}  // namespace

Keys data_buttons(const Session& session) {
  Keys keys;
  for (const Action& action : session.definition().actions) {
    const auto edits_rows = [&](const Change& change) {
      return session.state().parameter(change.key).kind == Kind::kRows;
    };
    if (action.key == "reseed" ||
        std::ranges::any_of(session.figure().press(action.key, session.state()), edits_rows)) {
      keys.push_back(action.key);
    }
  }
  return keys;
}

std::vector<Control> open_controls(const Task& task, const Session& session) {
  std::vector<Control> controls = controls_of(session);
  const bool can_train = offers(task, "play") || offers(task, "advance");
  std::erase_if(controls, [&](const Control& control) {
    const bool open = offers(task, control.key) || (control.widget == Widget::kTimeline && can_train);
    return !control.parameter || !open;
  });
  return controls;
}

Keys open_parameters(const Task& task, const Session& session) {
  Keys keys;
  for (const Control& control : open_controls(task, session)) keys.push_back(control.key);
  const Definition& definition = session.definition();
  if (std::ranges::any_of(definition.actions, [&](const Action& action) { return offers(task, action.key); })) {
    for (const Parameter& parameter : definition.parameters) {
      if (parameter.kind == Kind::kFlag && parameter.place == Place::kNowhere && offers(task, parameter.key)) {
        keys.push_back(parameter.key);
      }
    }
  }
  return keys;
}

State with_seed(const State& state, std::uint32_t seed) {
  if (!has_seed(state)) return state;
  Changes changes = values_of(state);
  changes.push_back({"seed", static_cast<double>(seed)});
  return state.with(changes);
}

std::string breach(const Task& task, const Session& session, const State& state, std::string_view student) {
  if (task.personal && !names_student(student)) return "The task asks for a student ID, and there is none.";
  // A student's ID sets the seed only where the task asks for one: otherwise they could try IDs until the data was
  // easy.
  const State start = task.personal ? with_seed(task.start, seed_of_student(student)) : task.start;
  if (task.personal && has_seed(state) && state.seed() != start.seed()) {
    return fill("The data is not that of the ID {q}: the seed is another.", {student});
  }
  // The table comes first, since what is spelled out depends on it.
  const Keys open = open_parameters(task, session);
  for (const Parameter& parameter : state.parameters()) {
    if (parameter.kind == Kind::kAttachment && !is_unchanged(parameter, start, state))
      return complaint(parameter, start, state);
  }
  const State before = start.spelled_out();
  const State after = state.spelled_out();
  for (const Parameter& parameter : state.parameters()) {
    if (holds(open, parameter.key) || is_implied(open, after, parameter.key)) continue;
    if (!is_unchanged(parameter, before, after)) return complaint(parameter, before, after);
  }
  return "";
}

}  // namespace reglab
