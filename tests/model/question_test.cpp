#include <gtest/gtest.h>

#include "controls/reveal_focus.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "draw/numbers.h"
#include "formats/question_keys.h"
#include "support/figures.h"

namespace reglab {
namespace {

using Phase = Question::Phase;

Question question_of(const Session& session, const Attributes& attributes) {
  Notices notices;
  Question question = read_question(session, attributes, notices);
  EXPECT_EQ(notices, Notices());
  return question;
}

/// Each state that the figure passes through, at twenty frames a second.
std::vector<State> play(Question& question, Session& session) {
  question.reveal(session, false);
  std::vector<State> states{session.state()};
  while (session.gliding() || session.busy()) {
    EXPECT_EQ(question.phase(session), Phase::kRevealing);
    session.run(0.05, 1);
    states.push_back(session.state());
  }
  question.follow(session);
  return states;
}

Reply reply_to(const Attributes& attributes, const char* settings = "") {
  Session session = open_figure("overfitting", settings);
  Question question = question_of(session, attributes);
  question.reveal(session, true);
  question.follow(session);
  return question.reply(session);
}

TEST(Question, ABackslashKeepsABarAsText) {
  const Question question = question_of(open_figure("overfitting"), {{"options", R"( \|w\| |\lambda|a\\|b)"}});
  EXPECT_EQ(question.options, (std::vector<std::string>{"|w|", "\\lambda", "a\\", "b"}));
}

TEST(Question, EachBadKeyGetsOneNoticeThatNamesIt) {
  const Session session = open_figure("overfitting");
  const std::vector<std::pair<Attributes, std::string>> cases{
      {{{"guess", "nothing"}}, "“nothing” in “guess”"},
      {{{"guess", "points"}}, "“points” in “guess”"},
      {{{"guess", "degree"}, {"options", "a|b"}}, "not both"},
      {{{"veil", "test,lambda"}}, "“lambda” in “veil”"},
      {{{"answer", "{a, b} {} {eror}"}}, "“{eror}”"},
      {{{"then", "degree=3&lamda=1"}}, "“then”: “lamda”"},
      {{{"before", "degree=99"}}, "“before”: degree"},
      {{{"options", "a|b"}, {"correct", "3"}}, "correct must"},
      {{{"correct", "1"}}, "“correct” needs"},
      {{{"options", "a|b"}, {"why", "c"}}, "“why” has 1"},
      {{{"options", "a|b"}, {"guessed", "0"}}, "guessed must"},
      {{{"guess", "degree"}, {"guessed", "x"}}, "guessed must"}};
  for (auto [attributes, expected] : cases) {
    attributes["ask"] = "Why?";
    Notices notices;
    const Question question = read_question(session, attributes, notices);
    ASSERT_EQ(notices.size(), 1) << expected;
    EXPECT_NE(notices[0].find(expected), std::string::npos) << notices[0];
    EXPECT_EQ(question.phase(session), Phase::kAsking);
  }
}

TEST(Question, IsRefusedPastItsLimitsWhichCountCharacters) {
  const Session session = open_figure("overfitting");
  std::string longest;
  for (int count = 0; count < 600; ++count) longest += "λ";
  for (const char* key : {"ask", "answer", "options", "why"}) {
    Attributes attributes{{"options", "a"}};
    attributes[key] = longest;
    EXPECT_TRUE(question_of(session, attributes).posed);
    attributes[key] += "x";
    Notices notices;
    EXPECT_FALSE(read_question(session, attributes, notices).posed);
    EXPECT_NE(notices.at(0).find(key), std::string::npos);
  }
  Notices notices;
  EXPECT_FALSE(read_question(session, {{"options", "1|2|3|4|5|6|7|8|9"}}, notices).posed);
}

TEST(Question, SaysInWordsHowAGuessCompares) {
  Attributes options{{"options", "Yes|No"}, {"correct", "2"}, {"why", "Tempting.|Degree {degree}."}, {"guessed", "1"}};
  EXPECT_EQ(reply_to(options).verdict, "Not quite. The answer is “No”, and you said “Yes”.");
  EXPECT_EQ(reply_to(options).why, "Tempting.");
  options["guessed"] = "2";
  EXPECT_EQ(reply_to(options).right, true);
  EXPECT_EQ(reply_to(options, "degree=7").why, "Degree 7.");
  options.erase("correct");
  EXPECT_EQ(reply_to(options).right, std::nullopt);
  for (const auto& [guessed, verdict] : {std::pair{"10", "Right. You guessed 10."},
                                         {"11", "Close. You guessed 11, and the answer is 10."},
                                         {"3", "Too low. You guessed 3, and the answer is 10."},
                                         {"14", "Too high. You guessed 14, and the answer is 10."}}) {
    EXPECT_EQ(reply_to({{"guess", "degree"}, {"then", "degree=10"}, {"guessed", guessed}}).verdict, verdict);
  }
}

TEST(Reveal, SlidesEachNumberAsItsSliderWouldAndIsOneStepOfUndo) {
  Session session = open_figure("l1-vs-l2", "penalty=l2&lambda=0&count=12");
  const State start = session.state();
  Question question = question_of(session, {{"then", "penalty=l1&lambda=10&count=20&seed=9"}});
  const std::vector<State> states = play(question, session);
  EXPECT_EQ(states.front(), start.with({{"penalty", "l1"}, {"seed", 9}}));
  EXPECT_EQ(states.back(), start.with({{"penalty", "l1"}, {"seed", 9}, {"lambda", 10}, {"count", 20}}));
  int small = 0;
  for (std::size_t index = 1; index < states.size(); ++index) {
    const double lambda = states[index].number("lambda");
    EXPECT_GE(lambda, states[index - 1].number("lambda"));
    EXPECT_LE(states[index].number("count") - states[index - 1].number("count"), 1);
    small += lambda > 0 && lambda < 0.1 ? 1 : 0;
  }
  EXPECT_GT(small, 8);  // Half of the slider's decades lie below 0.1.
  session.undo();
  EXPECT_EQ(session.state(), start);
}

TEST(Reveal, PlaysARunWithItsOtherChangesMadeFirst) {
  Session session = open_figure("dropout-scaling", "rate=0.2&step=0");
  Question question = question_of(session, {{"then", "rate=0.8&step=100"}});
  const std::vector<State> states = play(question, session);
  for (const State& state : states) EXPECT_EQ(state.number("rate"), 0.8);
  EXPECT_TRUE((Range{20, 60}.contains(states[states.size() / 2].number("step"))));
  EXPECT_EQ(states.back().number("step"), 100);
}

TEST(Reveal, StartsFromTheStateOnShowUnlessTheQuestionNamesItsOwn) {
  for (const bool named : {false, true}) {
    Session session = open_figure("overfitting", "degree=11");
    Question question = question_of(session, {{"then", "lambda=1"}, {"before", named ? "degree=11" : ""}});
    session.set({{"degree", 2}});
    EXPECT_EQ(play(question, session).back().number("degree"), named ? 11 : 2);
    question.ask_again(session);
    EXPECT_EQ(session.state().number("degree"), named ? 11 : 2);
    EXPECT_EQ(session.state().number("lambda"), 0);
    EXPECT_EQ(question.phase(session), Phase::kAsking);
  }
}

TEST(Reveal, QuotesOnlyTheRevealedStateHoweverTheReaderInterferes) {
  Session session = open_figure("overfitting");
  Question question = question_of(session, {{"then", "lambda=1"}, {"answer", "{error} at {lambda}"}});
  question.reveal(session, false);
  session.run(1, 1);
  session.adjust({"lambda", 5});
  question.follow(session);
  EXPECT_EQ(question.phase(session), Phase::kAnswered);
  EXPECT_EQ(question.reply(session).answer, "");
  play(question, session);
  const std::string answer = fixed(readout("overfitting", "lambda=1", "error"), 3) + " at 1";
  EXPECT_EQ(question.reply(session).answer, answer);
  session.adjust({"lambda", 5});
  question.follow(session);
  EXPECT_EQ(question.reply(session).answer, answer);
}

TEST(Guess, AStrokeGivesEachDegreeThatItCrossesItsHeightThere) {
  const Session session = open_figure("overfitting");
  Guess guess = question_of(session, {{"guess", "testCurve"}}).guess;
  const Scene scene = compose(session, {}).scene;
  const Frame& frame = place_of(scene, guess)->frame;
  stroke_guess(guess, session, scene, frame.pixel({1.99, 1}), frame.pixel({6.01, 0.01}));
  ASSERT_EQ(guess.points.size(), 5);
  for (int index = 0; index < 5; ++index) {
    EXPECT_EQ(guess.points[index].x, 2 + index);
    EXPECT_NEAR(std::log10(guess.points[index].y), -index / 2.0, 0.03);
  }
}

TEST(Guess, AnyGuessOfAnyFigureIsDrawnWholeAndSurvivesALink) {
  Random random(5, Stream::kData);
  for (const char* name : {"overfitting", "l1-vs-l2", "geometry"}) {
    const Session session = open_figure(name);
    for (const Guess& blank : guessable(session)) {
      Question question = question_of(session, {{"guess", blank.key}});
      ViewOptions options{.width = 360, .veiled = question.veil};
      const Scene scene = compose(session, options).scene;
      const GuessPlace* place = place_of(scene, blank);
      if (!place) continue;
      const Rect& area = place->frame.area;
      const auto at = [&](double across) {
        return Point{area.x + across * area.width, area.y + (1.2 * random.uniform() - 0.1) * area.height};
      };
      stroke_guess(question.guess, session, scene, at(-0.1), at(0.5 + random.uniform()));
      options.guesses = {question.guess};
      EXPECT_EQ(flaws_in(compose(session, options).scene), Keys()) << name << " " << blank.key;
      question.committed = true;
      const Guess read = question_of(session, {{"guess", blank.key}, {"guessed", write_guessed(question)}}).guess;
      EXPECT_EQ(read.points, question.guess.points);
      EXPECT_TRUE(blank.sketch || read.value == question.guess.value) << blank.key;
    }
  }
}

TEST(Guess, ATypedValueIsCheckedAndAReadoutWithNoAxisGetsNoRange) {
  const Session session = open_figure("l1-vs-l2");
  Guess guess = question_of(session, {{"guess", "loss"}}).guess;
  EXPECT_TRUE(sliders_for(guess, session, compose(session, {}).scene).empty());
  type_guess(guess, session, " 0,25");
  EXPECT_THROW(type_guess(guess, session, "small"), Error);
  EXPECT_EQ(guess.value, 0.25);
  guess.percent = true;
  type_guess(guess, session, "7%");
  EXPECT_EQ(guess.value, 0.07);
}

TEST(Guess, AReadoutWhosePlotIsVeiledStillGetsThatAxisAsItsSlider) {
  const Session session = open_figure("overfitting");
  Guess guess = question_of(session, {{"guess", "bestDegree"}}).guess;
  const Scene scene = compose(session, {.veiled = {"degrees"}}).scene;
  ASSERT_EQ(place_of(scene, guess), nullptr);
  slide_guess(guess, session, scene, 0, 99);
  EXPECT_EQ(guess.value, session.state().parameter("degree").range.high);
}

TEST(Reveal, OnAPhoneLooksAtThePanelThatTheVeilHides) {
  const Session session = open_figure("overfitting");
  const Rect drawing = compose(session, {.width = 360}).drawing;
  EXPECT_EQ(reveal_focus(session, {.width = 360}).y, drawing.y);
  const Rect focus = reveal_focus(session, {.width = 360, .veiled = {"weights"}});
  EXPECT_GT(focus.y, drawing.centre().y);
  EXPECT_NEAR(focus.bottom(), drawing.bottom(), 1);
}

}  // namespace
}  // namespace reglab
