// The calls that ask a figure's question, take the reader's guess and reveal the answer.
#include "api/question_calls.h"

#include <array>

#include "controls/guess_input.h"
#include "core/base/text.h"
#include "core/base/wording.h"
#include "formats/question_keys.h"

namespace reglab {
namespace {

Question question_argument(const Call& call, Notices& notices) {
  const OpenFigure& figure = figure_argument(call);
  Question question = read_question(figure.session, attributes_argument(call), notices);
  Guess& guess = question.guess;
  if (guess.key.empty()) return question;
  ViewOptions options = figure.options;
  options.veiled = question.veil;
  const std::vector<GuessSlider> sliders = sliders_for(guess, figure.session, compose(figure.session, options).scene);
  guess.logarithmic = !sliders.empty() && sliders.back().parameter.scale != Scale::kLinear;
  // A figure that is still at work may not have drawn its plots yet.
  if (guess.sketch && sliders.empty() && !figure.session.busy()) {
    notices.push_back(fill("{q} in “guess” cannot be sketched, because its plot is hidden or veiled.", {guess.key}));
    guess = {};
  }
  return question;
}

/// Replaces the figure's question with the one in `attributes`, if they hold any.
const Registration kAsk("figure.ask", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Notices notices;
  figure.question = question_argument(call, notices);
  return status_of(figure, notices);
});

/// The question and the notices that "figure.ask" would give. It changes nothing.
const Registration kCheck("figure.checkQuestion", [](Call& call) {
  Notices notices;
  const Question question = question_argument(call, notices);
  Json checked;
  if (question.posed) checked["question"] = question_json(question, figure_argument(call).session);
  checked["notices"] = notices;
  return checked;
});

/// Takes the figure to the state in `settings`. Unlike "figure.load", it keeps a reader's table.
const Registration kRestate("figure.restate", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Session& session = figure.session;
  Notices notices;
  session.set(values_of(restated(session, read_settings(session.definition(), call.text("settings"), notices))));
  return status_of(figure, notices);
});

/// [key, label, "value" or "sketch"] for each thing that `guess` can name.
const Registration kGuesses("figure.guessable", [](Call& call) -> Json {
  std::vector<std::vector<std::string>> all;
  for (const Guess& guess : guessable(figure_argument(call).session)) {
    all.push_back({guess.key, guess.label, guess.sketch ? "sketch" : "value"});
  }
  return all;
});

/// Takes a typed value as `text`, or a `position` along one of the guess's sliders.
const Registration kGuess("figure.guess", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Guess& guess = figure.question.guess;
  if (!guess.open) refuse("This figure is not waiting for a guess");
  if (call.has("text")) {
    type_guess(guess, figure.session, call.text("text"));
  } else {
    slide_guess(guess, figure.session, compose(figure.session, figure.options).scene,
                static_cast<int>(call.integer("slider", 0, 1)), call.number("position"));
  }
  return status_of(figure);
});

/// Commits the reader to an `option`, from 1, or to the guess that they have made. Called again, it replays the reveal.
const Registration kReveal("figure.reveal", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  Question& question = figure.question;
  if (!question.reveals()) refuse("This figure has nothing to reveal");
  if (question.guess.open && !question.guess.made()) {
    refuse(question.guess.sketch ? "Sketch your curve first, with two points or more" : "Make your guess first");
  }
  if (!question.committed && !question.options.empty()) {
    question.choice = static_cast<int>(call.integer("option", 1, std::ssize(question.options)));
  }
  question.reveal(figure.session, figure.options.reduced_motion);
  return status_of(figure);
});

const Registration kAgain("figure.askAgain", [](Call& call) {
  OpenFigure& figure = figure_argument(call);
  figure.question.ask_again(figure.session);
  return status_of(figure);
});

/// Opens a copy of the figure with its answer revealed, for paper, and returns its id.
const Registration kSolved("figure.solved", [](Call& call) -> Json {
  const OpenFigure& figure = figure_argument(call);
  OpenFigure solved{Session(figure.session.definition()), figure.options, figure.question};
  solved.question.guessed_in = values_of(figure.question.asked_state(figure.session));
  solved.question.before.reset();
  solved.question.reveal(solved.session, true);
  follow_question(solved);
  return add_figure(std::move(solved));
});

}  // namespace

void follow_question(OpenFigure& figure) {
  Question& question = figure.question;
  question.follow(figure.session);
  figure.options.veiled = question.committed ? Keys() : question.veil;
  figure.options.guesses.assign(1, question.guess);
}

Json question_json(const Question& question, const Session& session) {
  const Guess& guess = question.guess;
  const Reply reply = question.reply(session);
  Json json;
  json["phase"] = std::array{"", "asking", "revealing", "answered"}[static_cast<int>(question.phase(session))];
  json["form"] = !question.options.empty() ? "options"
                 : guess.sketch            ? "sketch"
                 : !guess.key.empty()      ? "value"
                 : question.reveals()      ? "reveal"
                                           : "text";
  json["ask"] = question.ask;
  json["options"] = question.options;
  json["correct"] = question.correct;
  json["label"] = guess.label;
  json["typed"] = guess.sketch || !guess.made() ? ""
                  : guess.percent               ? guess.text(guess.value)
                                                : exact_text(guess.value);
  json["guessed"] = write_guessed(question);
  if (question.guessed_in) json["before"] = versioned({write_settings(question.asked_state(session), "", false)});
  json["verdict"] = reply.verdict;
  if (reply.right) json["right"] = *reply.right;
  json["why"] = reply.why;
  json["answer"] = reply.answer;
  json["complete"] = question.final_reply.has_value();
  json["replayable"] = question.committed && (session.state() != question.revealed_state(session) ||
                                              session.state() != question.asked_state(session));
  return json;
}

}  // namespace reglab
