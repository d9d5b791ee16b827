#include <gtest/gtest.h>

#include "api/homework/reach.h"
#include "api/homework/student.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "draw/tally.h"
#include "support/figures.h"

namespace reglab {
namespace {

/// The points lie on y = 1 + 2x + x², so w₁ = 2 − λ and w₂ = 1 − 2λ by hand, and the loss at λ = 0.25 is 0.65625.
const std::string kParabola = "points=-1,0;0,1;0,1;1,4&lambda=";

bool meets(const Session& session, std::string_view goal) { return shortfall(read_goal(goal), session) == 0; }

std::string error_of(std::string_view goal) {
  try {
    check_goal(read_goal(goal), open_figure("l1-vs-l2"));
  } catch (const Error& error) {
    return error.what();
  }
  return "";
}

TEST(Goal, EqualityHoldsToTheLastDigitWritten) {
  const Session session = open_figure("l1-vs-l2", kParabola + "0.25");
  for (const char* goal :
       {"loss=1", "loss=0.7", "loss=0.66", "loss=0.656", "loss=6.6e-1", "loss = 0.65625", "0.66=loss"}) {
    EXPECT_TRUE(meets(session, goal)) << goal;
  }
  for (const char* goal : {"loss=1.0", "loss=0.70", "loss=0.65", "loss=0.660", "loss=6.60e-1", "loss=-0.66"}) {
    EXPECT_FALSE(meets(session, goal)) << goal;
  }
}

TEST(Goal, ABareZeroIsExact) {
  const Session nearly = open_figure("l1-vs-l2", kParabola + "0.4999");
  EXPECT_FALSE(meets(nearly, "w2=0"));
  EXPECT_TRUE(meets(nearly, "w2=0.00"));
  EXPECT_TRUE(meets(open_figure("l1-vs-l2", kParabola + "0.5001"), "w2=0"));
}

TEST(Goal, EveryComparisonMustHold) {
  const Session session = open_figure("l1-vs-l2", kParabola + "0.25");
  EXPECT_TRUE(meets(session, "w1>w2,w2<0.6,0.4<w2,lambda<0.3,w1=w1"));
  for (const char* goal : {"w1>w2,w2>0.6", "w1<w2", "w1=w2", "lambda<0.25", "lambda>0.25"})
    EXPECT_FALSE(meets(session, goal)) << goal;
  EXPECT_EQ(explain(read_goal("w1>1,lambda>0.3"), session), "“Strength λ” is 0.25, and must be above 0.3.");
}

TEST(Goal, AReadoutThatIsMissingMeetsNothing) {
  const Session before = open_figure("cross-validation");
  check_goal(read_goal("testError<9"), before);
  for (const char* goal : {"testError<9", "testError>-1", "testError=0", "heldOutError>testError"})
    EXPECT_FALSE(meets(before, goal)) << goal;
  EXPECT_EQ(explain(read_goal("testError<9"), before), "“Test error” has no value in this state.");
  EXPECT_TRUE(meets(open_figure("cross-validation", "preset=revealed"), "testError<9"));
}

TEST(Goal, AReasonQuotesNoHiddenNumberAndNeverCallsAMissAHit) {
  const Session session = open_figure("l1-vs-l2", kParabola + "0.25001");
  EXPECT_EQ(explain(read_goal("lambda<0.25"), session), "“Strength λ” is 0.25001, and must be below 0.25.");
  EXPECT_EQ(explain(read_goal("lambda<0.25"), session, {.hidden = {"lambda"}}), "“Strength λ” does not meet the goal.");
}

TEST(Goal, AnErrorNamesItsCause) {
  const std::vector<std::pair<std::string, std::string>> cases{{" , ", "empty"},
                                                               {"loss", "has no <, > or ="},
                                                               {"loss<=1", "more than one sign"},
                                                               {"0<loss<1", "more than one sign"},
                                                               {"loss<", "each side"},
                                                               {"loss<0,5", "as 0.25 and 140000"},
                                                               {"loss<5%", "“5%”"},
                                                               {"1<2", "names no readout"},
                                                               {"los<1", "“los”"},
                                                               {"loss<nothing", "“nothing”"},
                                                               {"loss<1e999", "“1e999”"},
                                                               {"penalty=l1", "“penalty”"}};
  for (const auto& [goal, cause] : cases)
    EXPECT_NE(error_of(goal).find(cause), std::string::npos) << goal << ": " << error_of(goal);
}

// The first two are FNV-1a's published vectors. Python worked out the others from the lower-case IDs. Never edit these.
TEST(Student, SeedsAreFrozen) {
  EXPECT_EQ(seed_of_student("a"), 0xE40C292CU);
  EXPECT_EQ(seed_of_student("foobar"), 0xBF9CF968U);
  for (const char* id : {"s1234567", " S123 4567\n", "\uFEFFs123\u00A04567\u200B", "Ｓ１２３４５６７"})
    EXPECT_EQ(seed_of_student(id), 245830126U) << id;
  EXPECT_EQ(seed_of_student("ÉLODIE"), 2301005718U);
  EXPECT_EQ(seed_of_student("Иван7"), 2185442565U);
  EXPECT_EQ(seed_of_student("ЁЖ"), 1888008329U);
  EXPECT_EQ(seed_of_student("Σοφία"), 903135519U);
  EXPECT_EQ(seed_of_student("学生\u300042"), 2546097107U);
  EXPECT_EQ(seed_of_student("X😀"), 2282297942U);
  EXPECT_THROW(seed_of_student(" \t"), Error);
  EXPECT_THROW(seed_of_student(std::string(101, 'x')), Error);
}

Task task_on(const Session& session, const char* goal, Keys hidden = {}, bool personal = false) {
  for (const std::string& key : data_buttons(session)) hidden.push_back(key);
  return {session.state(), read_goal(goal), hidden, personal};
}

TEST(Task, WhateverIsOpenMayChangeInEveryFigureButNeverTheSeed) {
  for (const Definition& definition : catalogue()) {
    if (!definition.asset.empty()) continue;
    const Session session(definition);
    const Task open = task_on(session, "x=1");
    for (const Control& control : open_controls(open, session)) {
      if (!control.slides()) continue;
      const Range range = control.parameter->range;
      const double now = session.state().number(control.key);
      const State moved = session.state().with({{control.key, now == range.high ? range.low : range.high}});
      EXPECT_EQ(breach(open, session, moved, ""), "") << definition.name << " " << control.key;
      EXPECT_NE(breach(task_on(session, "x=1", {"controls"}), session, moved, ""), "")
          << definition.name << " " << control.key;
    }
    const State reseeded = with_seed(session.state(), 987654);
    EXPECT_EQ(breach(open, session, reseeded, "").empty(), reseeded == session.state()) << definition.name;
  }
}

Reach reach_of(const char* figure, const char* settings, const char* goal, const Keys& hidden, bool personal = false) {
  const Session session = open_figure(figure, settings);
  return search_for_goal(session.definition(), task_on(session, goal, hidden, personal)).finish();
}

TEST(Reach, SearchesOnlyTheControlsThatAreLeft) {
  // L1 keeps three of the diabetes features for λ from 30.1 to 43, and L2 never drops one.
  EXPECT_EQ(reach_of("path", "penalty=l2&lambda=100", "selected=3", {"mix"}).missed, 0);
  EXPECT_EQ(reach_of("path", "penalty=l2&lambda=100", "selected=3", {"mix", "penalty"}).missed, 1);
  EXPECT_EQ(reach_of("path", "lambda=35", "selected=3", {}).met_at_start, 1);
}

TEST(Reach, CountsTheSeedsThatCannotGetThere) {
  // The noise alone has a variance of 0.09, and each test sample's error scatters about that.
  const Keys hidden{"count", "noise", "lambda"};
  const Reach some = reach_of("overfitting", "degree=1", "testError<0.115", hidden, true);
  int hopeless = 0;
  for (int student = 1; student <= some.seeds; ++student) {
    const std::string seed = std::to_string(seed_of_student("student" + std::to_string(student)));
    bool reached = false;
    for (int degree = 1; degree <= 15 && !reached; ++degree) {
      reached = readout("overfitting", "degree=" + std::to_string(degree) + "&seed=" + seed, "testError") < 0.115;
    }
    hopeless += !reached;
  }
  EXPECT_GT(hopeless, 0);
  EXPECT_LT(hopeless, some.seeds);
  EXPECT_EQ(some.missed, hopeless);
}

TEST(Tally, AnyAnswersDrawWithoutAFlaw) {
  Random random(1, Stream::kData);
  for (int round = 0; round < 40; ++round) {
    Tally numbers{.title = "Test error", .goal = round % 2 == 0 ? std::optional(0.2) : std::nullopt};
    for (int count = 1 + static_cast<int>(random.below(60)); count > 0; --count) {
      const double values[] = {random.normal(), std::pow(10, random.uniform(-8, 6)), 1.0 * random.below(5), 3,
                               random.below(2) * std::pow(10, -random.uniform(0, 5))};
      numbers.answers.push_back({values[round % 5], random.below(2) == 0});
    }
    const Tally choices{.title = "Penalty", .names = {"L1", "L2"}, .answers = {{0, true}, {1, false}}};
    for (const double width : {320, 960})
      EXPECT_EQ(flaws_in(draw_tallies(width, {numbers, choices})), std::vector<std::string>()) << round;
  }
}

}  // namespace
}  // namespace reglab
