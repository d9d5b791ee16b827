#include "model/question.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "model/layers.h"
#include "model/slider.h"

namespace reglab {
namespace {

/// A guess is close within these factors of the truth.
constexpr double kClose = 1.15;
constexpr double kCloseOnLogScale = 2;

struct Quantity {
  double value;
  std::string text;
  bool is_parameter = false;
};

std::optional<Quantity> quantity_of(const Session& session, std::string_view key) {
  for (const Readout& readout : session.figure().readouts()) {
    if (readout.key == key || readout.part() == key) return Quantity{readout.value, printed(readout)};
  }
  for (const Parameter& parameter : session.state().parameters()) {
    if (parameter.key != key || !is_numeric(parameter)) continue;
    const double value = session.figure().shown(key, session.state()).number;
    return Quantity{value, Slider(parameter).text(value), true};
  }
  return std::nullopt;
}

/// The number that a placed guess is compared with. A parameter has one only if the reveal sets it.
std::optional<Quantity> truth_of(const Question& question, const Session& session) {
  const std::string& key = question.guess.key;
  const auto truth = quantity_of(session, key);
  if (!truth || std::isnan(truth->value)) return std::nullopt;
  const bool set = std::ranges::find(question.then, key, &Change::key) != question.then.end();
  return !truth->is_parameter || set ? truth : std::nullopt;
}

Reply judge_value(const Guess& guess, const std::optional<Quantity>& truth) {
  if (!guess.made()) return {truth ? fill("The answer is {}.", {truth->text}) : ""};
  const std::string said = guess.text(guess.value);
  if (!truth) return {fill("You guessed {}.", {said})};
  if (guess.value == truth->value || said == truth->text) return {fill("Right. You guessed {}.", {said}), true};
  const double factor = guess.logarithmic ? kCloseOnLogScale : kClose;
  const bool close = Range{1 / factor, factor}.contains(guess.value / truth->value);
  return {fill(close                        ? "Close. You guessed {}, and the answer is {}."
               : guess.value < truth->value ? "Too low. You guessed {}, and the answer is {}."
                                            : "Too high. You guessed {}, and the answer is {}.",
               {said, truth->text}),
          close};
}

Reply judge_option(const std::vector<std::string>& options, int choice, int correct) {
  if (choice == 0) return {correct == 0 ? "" : fill("The answer is “{}”.", {options[correct - 1]})};
  const std::string& said = options[choice - 1];
  if (correct == 0) return {fill("You said “{}”.", {said})};
  if (choice == correct) return {fill("Right. You said “{}”.", {said}), true};
  // Their own choice comes last, since the author's sentence on it follows.
  return {fill("Not quite. The answer is “{}”, and you said “{}”.", {options[correct - 1], said}), false};
}

/// `correct` is 0, and `truth` absent, while they are not to be told.
Reply judge(const Question& question, int correct, const std::optional<Quantity>& truth) {
  const Guess& guess = question.guess;
  if (guess.sketch) return {guess.made() ? "Compare your sketch with the true curve." : ""};
  return guess.key.empty() ? judge_option(question.options, question.choice, correct) : judge_value(guess, truth);
}

/// A link spells out the choices from a table, which its question's state may leave to their defaults.
bool mean_the_same(const State& one, const State& other) {
  try {
    return one == other || one.spelled_out() == other.spelled_out();
  } catch (const Error&) {
    return false;  // One of them chooses what the table lacks.
  }
}

}  // namespace

State restated(const Session& session, const Changes& changes) {
  Changes all = values_of(session.state());
  std::erase_if(all, [](const Change& change) { return !change.value.attachment; });
  for (const Change& change : changes) all.push_back(change);
  // The address of a table's file stays with that table.
  for (const Change& change : values_of(session.state())) {
    if (change.key == "data" && !change.value.text.empty()) all.push_back(change);
  }
  return State(session.state().parameters()).with(all);
}

std::string with_numbers(std::string_view text, const Session& session, Keys* unknown) {
  constexpr std::string_view kKeyLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
  std::string filled;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const std::size_t end = text[index] == '{' ? text.find_first_not_of(kKeyLetters, index + 1) : text.size();
    if (end < text.size() && text[end] == '}' && end > index + 1) {
      const std::string_view key = text.substr(index + 1, end - index - 1);
      if (const auto quantity = quantity_of(session, key)) {
        filled += quantity->text;
        index = end;
        continue;
      }
      if (unknown != nullptr) unknown->emplace_back(key);
    }
    filled += text[index];
  }
  return filled;
}

bool Question::reveals() const {
  return !(options.empty() && veil.empty() && then.empty() && answer.empty() && guess.key.empty());
}

Question::Phase Question::phase(const Session& session) const {
  if (!posed) return Phase::kNone;
  if (!committed) return Phase::kAsking;
  const bool arriving = session.busy() && !final_reply && session.state() == revealed_state(session);
  return session.gliding() || arriving ? Phase::kRevealing : Phase::kAnswered;
}

State Question::asked_state(const Session& session) const {
  const auto& changes = before ? before : guessed_in;
  return changes ? restated(session, *changes) : session.state();
}

Reply Question::reply(const Session& session) const {
  if (final_reply || !committed) return final_reply.value_or(Reply{});
  return judge(*this, phase(session) == Phase::kRevealing ? 0 : correct, std::nullopt);
}

void Question::reveal(Session& session, bool at_once) {
  const bool replay = committed && session.state() == revealed_state(session);
  if (!before && !guessed_in) {
    guessed_in = values_of(session.state());
    std::erase_if(*guessed_in, [](const Change& change) { return change.value.attachment != nullptr; });
  }
  committed = true;
  guess.open = false;
  const State revealed = revealed_state(session);
  session.glide(at_once ? revealed : replay ? asked_state(session) : session.state(), revealed);
}

void Question::ask_again(Session& session) {
  const State asked = asked_state(session);
  committed = false;
  choice = 0;
  guess = {guess.key, guess.label, guess.sketch, guess.percent, guess.logarithmic, !guess.key.empty()};
  guessed_in.reset();
  final_reply.reset();
  session.glide(asked, asked);
}

void Question::follow(const Session& session) {
  if (!committed || final_reply || session.busy() || session.gliding()) return;
  if (!mean_the_same(session.state(), revealed_state(session))) return;
  final_reply = judge(*this, correct, truth_of(*this, session));
  const int explained = choice == 0 ? correct : choice;
  if (explained > 0 && !why.empty()) final_reply->why = with_numbers(why[explained - 1], session);
  final_reply->answer = with_numbers(answer, session);
}

}  // namespace reglab
