// The calls that set, judge and mark an exercise. Most take a figure's `id` and the task's `goal`, `hidden` and
// `personal`. With `start`, the task begins from those settings; without, from the figure as it stands. A
// `draft` begins from those settings on the figure's own table.
#include <cmath>
#include <utility>

#include "api/homework/reach.h"
#include "api/homework/student.h"
#include "api/jobs.h"
#include "api/open_figures.h"
#include "core/base/error.h"
#include "core/base/wording.h"
#include "draw/svg.h"
#include "draw/tally.h"
#include "model/layers.h"

namespace reglab {
namespace {

constexpr std::size_t kMostTallies = 6;

bool names(const Changes& changes, std::string_view key) {
  return std::ranges::find(changes, key, &Change::key) != changes.end();
}

/// The state that these changes make. If they name a file as `data`, that is the one which the session holds.
State state_of(const Session& session, Changes changes) {
  State state = State(session.definition().parameters).with(changes);
  if (!names(changes, "data") || state.text("data").empty() || state.has_attachment()) return state;
  changes = values_of(state);
  changes.push_back({"table", session.state()["table"]});
  return state.with(changes);
}

Task task_argument(const Call& call) {
  const Session& session = figure_argument(call).session;
  Notices told_already;
  const auto start = [&] {
    const Changes changes = read_settings(session.definition(), call.text("start"), told_already);
    return call.flag("draft", false) ? restated(session, changes) : state_of(session, changes);
  };
  Task task{.start = call.has("start") ? start() : session.state(),
            .goal = call.text("goal").empty() ? Goal() : read_goal(call.text("goal")),
            .hidden = call.names("hidden"),
            .personal = call.flag("personal", false)};
  for (const std::string& key : data_buttons(session)) task.hidden.push_back(key);
  return task;
}

/// A tally, of this one state, for each side of the goal and then for each control that is open.
std::vector<Tally> tallies_of(const Task& task, const Session& session) {
  std::vector<Tally> tallies;
  const auto add = [&](Tally tally) {
    if (std::ranges::find(tallies, tally.title, &Tally::title) == tallies.end()) tallies.push_back(std::move(tally));
  };
  for (const Comparison& comparison : task.goal) {
    const Readout readout = quantity(session, comparison.key);
    const auto line = std::isnan(comparison.number) ? std::nullopt : std::optional(comparison.number);
    // Two comparisons of one readout share a chart.
    add({.title = readout.label, .goal = line, .answers = {{readout.value}}});
  }
  for (const Control& control : open_controls(task, session)) {
    Tally tally{.title = control.widget == Widget::kTimeline ? control.parameter->label : control.label,
                .answers = {{control.value.number}}};
    if (control.widget == Widget::kSwitch) tally.names = {"Off", "On"};
    for (const Choice& choice : control.parameter->choices) {
      if (choice.key == control.value.text) tally.answers[0].value = static_cast<double>(tally.names.size());
      tally.names.push_back(choice.label);
    }
    add(std::move(tally));
  }
  return tallies;
}

const Registration kSeed("homework.seed", [](Call& call) -> Json { return seed_of_student(call.text("student")); });

/// Takes in `goal`, `personal` and `student` from a figure's `attributes`: checks them, gives the figure its student's
/// seed with no step for undo, and takes away the means of editing its data.
const Registration kTake("homework.take", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Session& session = figure.session;
  Attributes attributes = attributes_argument(call);
  const std::string& goal = attributes["goal"];
  const std::string& student = attributes["student"];
  bool personal = names_student(student);
  Notices notices;
  try {
    if (personal) session.amend(values_of(with_seed(session.state(), seed_of_student(student))));
    const Parameter flag{.key = "personal", .kind = Kind::kFlag};
    if (!attributes[flag.key].empty()) personal |= flag.parse(attributes[flag.key]).number != 0;
    if (!goal.empty()) check_goal(read_goal(goal), session);
  } catch (const Error& error) {
    notices.push_back(notice_of(error));
  }
  figure.options.withheld = personal || !goal.empty() ? data_buttons(session) : Keys();
  const auto edited_on_drawing = [](const Parameter& each) {
    return each.kind == Kind::kRows && each.key != "schedule";
  };
  figure.options.fixed_points = !goal.empty() && std::ranges::any_of(session.state().parameters(), edited_on_drawing);
  return status_of(figure, notices);
});

/// Checks the goal, and gives [key, label] for each control that a student may use: `main` and `folded`.
const Registration kControls("homework.controls", [](Call& call) {
  const Session& session = figure_argument(call).session;
  const Task task = task_argument(call);
  check_goal(task.goal, session);
  std::vector<std::vector<std::string>> main;
  std::vector<std::vector<std::string>> folded;
  for (const Control& control : open_controls(task, session)) {
    (control.place == Place::kMain ? main : folded).push_back({control.key, control.label});
  }
  Json json;
  json["main"] = main;
  json["folded"] = folded;
  return json;
});

/// Gives the figure the `settings` that a `student` handed in. If the task does not allow them, it returns why
/// instead. Settings that are damaged throw.
const Registration kHandIn("homework.handIn", [](Call& call) -> Json {
  Session& session = figure_argument(call).session;
  const Task task = task_argument(call);
  const std::string& student = call.text("student");
  Notices notices;
  const Changes changes = read_settings(session.definition(), call.text("settings"), notices);
  if (!notices.empty()) throw Error(notices.front());
  State state = state_of(session, changes);
  if (task.personal && names_student(student) && !names(changes, "seed"))
    state = with_seed(state, seed_of_student(student));
  std::string fault = breach(task, session, state, student);
  if (fault.empty()) session.set(values_of(state));
  session.clear_history();
  return fault;
});

/// Judges the figure as it stands. `forStudent` keeps what is hidden or veiled out of the reason.
const Registration kJudge("homework.judge", [](Call& call) {
  const OpenFigure& figure = figure_argument(call);
  const Session& session = figure.session;
  const Task task = task_argument(call);
  Visibility shown;
  if (call.flag("forStudent", false)) {
    check_goal(task.goal, session);
    shown = visibility_of(session.definition(), figure.options.hidden, figure.options.veiled);
    for (const Readout& readout : session.figure().readouts()) {
      if (figure.options.hides("readouts")) shown.hidden.push_back(readout.key);
    }
  }
  const std::string fault = breach(task, session, session.state(), call.text("student"));
  std::string answer;
  for (const Control& control : open_controls(task, session)) {
    if (control.place == Place::kFolded && control.value == task.start[control.key]) continue;
    answer += (answer.empty() ? "" : " · ") +
              fill("{}: {}", {control.slides() ? control.parameter->label : control.label, setting_text(control)});
  }
  std::vector<double> values;
  for (const Tally& tally : tallies_of(task, session)) values.push_back(tally.answers[0].value);
  Json json;
  json["passed"] = fault.empty() && shortfall(task.goal, session) == 0;
  json["allowed"] = fault.empty();
  json["reason"] = fault.empty() ? explain(task.goal, session, shown) : fault;
  json["answer"] = answer;
  json["values"] = call.reply(values);
  return json;
});

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job owns what it reads.
Job<Done> write_reach(const Definition& definition, Task task, std::string& text) {
  const Reach reach = co_await search_for_goal(definition, std::move(task)).until(1);
  Json json;
  json["fine"] = reach.missed + reach.met_at_start == 0;
  json["report"] = report_on(reach);
  text = json.dump();
  co_return {};
}

/// A job whose text is the JSON {fine, report}.
const Registration kReach("homework.reach", [](Call& call) {
  const Definition& definition = figure_argument(call).session.definition();
  return start_job([&](std::string& text) { return write_reach(definition, task_argument(call), text); });
});

/// Draws the class's `answers`. Each row is 1 for a pass, and then the `values` of "homework.judge". A question gives
/// its `options` in place of a task, and the position of the one chosen; or no options, its `label` and the guess.
const Registration kPicture("homework.picture", [](Call& call) -> Json {
  std::vector<Tally> tallies(1);
  if (call.has("options")) {
    tallies[0].names = call.names("options");
    tallies[0].title = tallies[0].names.empty() ? fill("Guess of: {}", {call.text("label")}) : "What they chose";
  } else {
    tallies = tallies_of(task_argument(call), figure_argument(call).session);
  }
  const Rows<double> answers = call.rows<double>("answers");
  std::vector<Tally> drawn;
  for (Index column = 1; column < answers.columns && column <= std::ssize(tallies); ++column) {
    Tally& tally = tallies[column - 1];
    tally.answers.clear();
    bool varies = false;
    for (Index row = 0; row < answers.rows; ++row) {
      const double* const cells = &answers.values[row * answers.columns];
      if (!(std::abs(cells[column]) < 1e150)) continue;
      tally.answers.push_back({cells[column], cells[0] != 0});
      varies |= cells[column] != tally.answers[0].value;
    }
    // A control that nobody moved tells nothing.
    if (!tally.answers.empty() && (varies || column == 1) && drawn.size() < kMostTallies)
      drawn.push_back(std::move(tally));
  }
  return to_svg(draw_tallies(Range{240, 4000}.clamp(call.number("width")), drawn),
                {theme_argument(call), "The class’s answers", "", call.flag("font", true)});
});

}  // namespace
}  // namespace reglab
