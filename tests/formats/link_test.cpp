#include "formats/link.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "formats/csv.h"
#include "formats/preset_file.h"
#include "model/slider.h"
#include "support/figures.h"

namespace reglab {
namespace {

const Definition& lines() { return definition_of("l1-vs-l2"); }

State state_of(std::string_view settings, Notices& notices) {
  return State(lines().parameters).with(read_settings(lines(), settings, notices));
}

TEST(Link, ACopiedOneCarriesEveryParameterBetweenItsSeals) {
  Notices notices;
  EXPECT_EQ(versioned({write_settings(state_of("lambda=3e-1&points=1,2;3,-4", notices), "", true)}),
            "v=2&penalty=l1&lambda=0.3&mix=0.5&count=12&noise=0.6&seed=252&points=1,2;3,-4&end=1");
}

TEST(Link, OneWrittenByHandMayBeLoose) {
  Notices notices;
  const State state = state_of("&penalty=L2&amp;lambda=.5&&preset=too-strong", notices);
  EXPECT_EQ(state.text("penalty"), "l2");
  EXPECT_EQ(state.number("lambda"), 0.5);
  EXPECT_EQ(notices, Notices{});
}

TEST(Link, OneCutShortAnywhereSaysSoAndGivesNoWrongValue) {
  const std::string whole = "v=1&lambda=0.357&points=1,2;3,45&seed=123&end=1";
  Notices none;
  const State wanted = state_of(whole, none);
  const State initial(lines().parameters);
  for (std::size_t length = 3; length < whole.size() - 2; ++length) {
    Notices notices;
    const State state = state_of(whole.substr(0, length), notices);
    EXPECT_EQ(notices, Notices{"This link was cut short, so only its first part applies."}) << length;
    for (const char* key : {"lambda", "points", "seed"})
      EXPECT_TRUE(state[key] == wanted[key] || state[key] == initial[key]);
  }
}

TEST(Link, OneTooLongIsRefusedUnread) {
  const Link link = read_lesson_link("dropout.rate=0.1&" + std::string(kLongestLink, 'x'));
  EXPECT_TRUE(link.figures.empty());
  EXPECT_NE(link.notices.at(0).find("too long"), std::string::npos);
}

TEST(Link, TheLessonsIsSplitByFigure) {
  const Link link = read_lesson_link("#l1-vs-l2.penalty=l1&dropout.rate=0.2&l1-vs-l2.lambda=0.3&section=path");
  EXPECT_EQ(link.figures.at("l1-vs-l2"), "penalty=l1&lambda=0.3");
  EXPECT_EQ(link.figures.at("dropout"), "rate=0.2");
  EXPECT_EQ(link.section, "path");
  EXPECT_EQ(read_lesson_link("#dropout").section, "dropout");
  EXPECT_EQ(read_lesson_link("tide.lambda=1", {"tide"}).figures.at("tide"), "lambda=1");
  EXPECT_EQ(read_lesson_link("tide.lambda=1").notices.size(), 1U);
}

TEST(PresetFile, WhatIsValidAppliesAndTheRestIsNamed) {
  Notices notices;
  const Changes changes =
      read_preset_file(lines(),
                       "\xEF\xBB\xBF"
                       R"({"v": 3, "figure": "l1-vs-l2", "state": {"lambda": 2, "seed": 1.5, "points": [[1]]}})",
                       notices)
          .finish();
  ASSERT_EQ(changes.size(), 1U);
  EXPECT_EQ(changes[0].value.number, 2);
  EXPECT_EQ(notices.size(), 3U);
  EXPECT_THROW((void)read_preset_file(lines(), R"({"figure": "dropout", "state": {}})", notices).finish(), Error);
  EXPECT_THROW((void)read_preset_file(lines(), std::string(100'000, '['), notices).finish(), Error);
}

TEST(PresetFile, NumbersMayBeWrittenAsText) {
  Notices notices;
  const Changes changes =
      read_preset_file(lines(), R"({"figure": "l1-vs-l2", "state": {"lambda": "2", "points": [["1", "2.5"]]}})",
                       notices)
          .finish();
  EXPECT_EQ(changes.at(0).value.number, 2);
  EXPECT_EQ(changes.at(1).value.numbers, (std::vector{1.0, 2.5}));
}

TEST(PresetFile, TheTableIsWhatJsonSaysItIs) {
  const std::string table = "t1.3.2.x-1.0.0.0.1.1.5.I10.y_0b.0.0.0.0.1.E.123.0.";
  const Definition& own_data = definition_of("own-data");
  const auto table_in = [&](std::string members) {
    members.replace(members.find('@'), 1, table.substr(1));
    const std::string text = R"({"figure":"own-data",)" + members + "}";
    Notices notices;
    const State state = State(own_data.parameters).with(read_preset_file(own_data, text, notices).finish());
    return state.parameter("table").write(state["table"]);
  };
  for (const char* members : {
           R"("state" : { "table"  :  "t@" })",
           R"("state": {"table": "\u0074@"})",
           R"("state": {"t\u0061ble": "t@"})",
           R"("about": {"table": "other"}, "table": "other", "state": {"table": "t@"}, "z": {"table": "other"})",
           R"("state": {"missing": "\\", "x": {"table": "other"}, "table": "t@", "y": ["table", "other"]})",
           R"("state": {"table": "other", "table": "t@"})",
       }) {
    EXPECT_EQ(table_in(members), table) << members;
  }
  EXPECT_EQ(table_in(R"("about": {"table": "t@"}, "state": {"table": ""})"), "");
  EXPECT_EQ(table_in(R"("state": {"table": "t@"}, "state": {})"), "");
}

TEST(PresetFile, ALargeTableIsReadInSlicesHoweverTheFileIsSpaced) {
  const std::string table = "t1.1000.1.y.0.0.0.0.1.0." + std::string(64 * 64 * 64, '1') + ".0.";
  const std::string text = R"({"state":{"table":")" + table + R"("},"figure":"own-data"})";
  Notices notices;
  Job<Changes> job = read_preset_file(definition_of("own-data"), text, notices);
  int slices = 1;
  while (job.advance()) ++slices;
  EXPECT_GE(slices, 4);
  EXPECT_EQ(job.finish().at(0).value.attachment->least_length(), 64U * 64 * 64);
}

/// Overwrites, drops or inserts a few pieces.
std::string mutated(std::string text, Random& random) {
  static const std::vector<std::string> pieces{"&",      "=",    "%",           "%0",      ",",  ";", "-", "1e308",
                                               "1e-320", "0",    "99999999999", "\"",      "[",  "]", "{", "null",
                                               "\\",     "\xff", "\xe2\x82",    "preset=", "v=", "."};
  for (auto count = 1 + random.below(4); count > 0; --count) {
    text.replace(random.below(text.size() + 1), random.below(4),
                 random.below(4) == 0 ? "" : pieces[random.below(pieces.size())]);
  }
  return text;
}

TEST(Fuzz, NoLinkOrPresetDoesWorseThanRaiseANotice) {
  const char* asked = std::getenv("REGLAB_FUZZ");
  const int rounds = asked ? static_cast<int>(*parse_number(asked)) : 40;
  for (const Definition& definition : catalogue()) {
    Session session = open_figure(definition.name);
    std::vector<State> states{session.state()};
    Notices notices;
    for (const Preset& preset : definition.presets) {
      states.push_back(states[0].with(read_settings(definition, preset.settings, notices)));
    }
    Random random(1, Stream::kData);
    for (int round = 0; round < rounds; ++round) {
      const State& state = states[random.below(states.size())];
      const std::string link = mutated(versioned({write_settings(state, "", true)}), random);
      SCOPED_TRACE(definition.name + ": " + link);
      EXPECT_LE(read_lesson_link(link).figures.size(), 1U);
      session.load(read_settings(definition, read_embed_link(link).settings, notices), notices);
      EXPECT_FALSE(compose(session, {}).scene.marks.empty());
      try {
        session.load(read_preset_file(definition, mutated(to_preset_file(definition, state), random), notices).finish(),
                     notices);
      } catch (const Error& error) {
        EXPECT_TRUE(std::string_view(error.what()).starts_with("Th")) << error.what();
      }
      for (const Parameter& parameter : definition.parameters)
        EXPECT_NO_THROW(parameter.check(session.state()[parameter.key]));
    }
  }
}

TEST(Slider, ALogarithmicOneHasATrueZeroAndRoundStops) {
  const Slider slider(State(lines().parameters).parameter("lambda"));
  EXPECT_EQ(slider.value(-1), 0);
  EXPECT_EQ(slider.value(0), 0.001);
  EXPECT_EQ(slider.value(25), 0.315);  // 10^−0.5 is 0.3162.
  EXPECT_EQ(slider.value(40), 10);
  for (int position = -1; position <= 40; ++position)
    EXPECT_NEAR(slider.position(slider.value(position)), position, 0.1);
}

TEST(Sheet, TextStaysTextInASpreadsheet) {
  EXPECT_EQ(to_csv({{"=1+1", "a \"b\", c"}, {"@x"}, {-0.5}}), "'=1+1,\"a \"\"b\"\", c\"\n'@x,-0.5\n");
}

}  // namespace
}  // namespace reglab
