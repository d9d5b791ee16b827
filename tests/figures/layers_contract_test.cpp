// What every figure promises about `hide` and `veil`. A new figure is tested here without a line being added.
#include <map>
#include <set>

#include "draw/numbers.h"
#include "draw/plot.h"
#include "draw/svg.h"
#include "figures/shared/common.h"
#include "formats/regression_code.h"
#include "support/every_figure.h"
#include "support/leaks.h"

namespace reglab {
namespace {

class LayersContract : public EveryFigure {
 protected:
  /// Each preset, and the defaults.
  static const std::vector<Session>& sessions() {
    static std::map<std::string, std::vector<Session>> by_figure;
    std::vector<Session>& all = by_figure[GetParam()];
    if (!all.empty()) return all;
    for (const Preset& preset : definition().presets) all.push_back(open("preset=" + preset.key));
    all.push_back(open());
    return all;
  }

  static Keys layer_keys() {
    Keys keys;
    for (const FigureLayer& layer : definition().layers) keys.push_back(layer.key);
    return keys;
  }

  static std::set<std::string> readout_keys() {
    std::set<std::string> keys;
    for (const Session& session : sessions()) {
      for (const Readout& readout : session.figure().readouts()) keys.insert({readout.key, readout.part()});
    }
    return keys;
  }

  /// The drawing alone.
  static Scene drawing(const Session& session, const Visibility& visibility) {
    Scene scene(1000);
    scene.visibility = visibility;
    session.figure().draw(scene, {0, 0, scene.width, definition().height.wide});
    return scene;
  }
};

TEST_P(LayersContract, NoTwoThingsShareAKey) {
  std::set<std::string> taken{"v", "end", "figure", "preset", "section", "controls", "readouts", "toolbar", "hint"};
  for (const std::string_view key : attribute_keys()) taken.emplace(key);
  for (const Parameter& parameter : definition().parameters) {
    EXPECT_TRUE(taken.insert(parameter.key).second) << parameter.key;
  }
  // A figure that takes a table has this key of a link as a parameter.
  taken.insert("data");
  for (const Action& action : definition().actions) taken.insert(action.key);
  taken.merge(readout_keys());
  for (const std::string& key : layer_keys()) EXPECT_TRUE(taken.insert(key).second) << key;
}

TEST_P(LayersContract, TagsNameRealKeys) {
  std::set<std::string> known = readout_keys();
  for (const std::string& key : layer_keys()) known.insert(key);
  known.insert("hint");
  std::set<std::string> unknown;
  const auto check = [&](const Keys& keys) {
    for (const std::string& key : keys) {
      if (!known.contains(key)) unknown.insert(key);
    }
  };
  for (const FigureLayer& layer : definition().layers) check(layer.includes);
  for (const Session& session : sessions()) {
    const Figure& figure = session.figure();
    if (figure.regression()) check(definition().weight_layers);
    for (const Statement& statement : figure.statements()) check(statement.reveals);
    for (const Formula& formula : objective_of(figure)) check(formula.reveals);
    const Sheet sheet = figure.plotted();
    EXPECT_LE(sheet.reveals.size(), sheet.columns.size());
    for (const Keys& keys : sheet.reveals) check(keys);
  }
  EXPECT_EQ(unknown, std::set<std::string>{});
}

TEST_P(LayersContract, SomethingIsSaidWhateverIsHidden) {
  Keys all = layer_keys();
  for (const std::string& key : readout_keys()) all.push_back(key);
  for (const Session& session : sessions()) EXPECT_NE(description_of(session.figure(), {.hidden = all}), "");
}

TEST_P(LayersContract, EachLayerChangesTheDrawing) {
  const auto picture = [](const Session& session, const Keys& hidden) {
    return to_svg(drawing(session, visibility_of(definition(), hidden, {})), {.embed_font = false});
  };
  for (const std::string& key : layer_keys()) {
    const auto changes = [&](const Session& session) { return picture(session, {key}) != picture(session, {}); };
    EXPECT_TRUE(std::ranges::any_of(sessions(), changes)) << key;
  }
}

TEST_P(LayersContract, ACurveToSketchKeepsItsAxesUnderAVeil) {
  for (const FigureLayer& layer : definition().layers) {
    const auto has_place = [&](const Session& session) {
      const Scene scene = drawing(session, visibility_of(definition(), {}, {layer.key}));
      return std::ranges::any_of(scene.guess_places, [&](const GuessPlace& place) {
        return place.key == layer.key && place.form == GuessPlace::Form::kCurve;
      });
    };
    EXPECT_EQ(std::ranges::any_of(sessions(), has_place), layer.sketchable) << layer.key;
  }
}

TEST_P(LayersContract, DrawsCleanlyWithoutEachLayerAndAVeilMovesNothing) {
  const Session& session = sessions().front();
  std::vector<Keys> choices{layer_keys()};
  for (const std::string& key : layer_keys()) choices.push_back({key});
  for (const double width : {340, 1100}) {
    const double height = compose(session, {.width = width}).scene.height;
    for (const Keys& keys : choices) {
      SCOPED_TRACE(testing::PrintToString(keys) + " at " + std::to_string(width));
      EXPECT_EQ(flaws_in(compose(session, {.width = width, .hidden = keys}).scene), Notices{});
      const Scene veiled = compose(session, {.width = width, .veiled = keys}).scene;
      EXPECT_EQ(flaws_in(veiled), Notices{});
      EXPECT_EQ(veiled.height, height);
    }
  }
}

TEST_P(LayersContract, HidingEveryLayerLeavesNoHole) {
  Keys hidden = layer_keys();
  hidden.insert(hidden.end(), {"controls", "readouts", "hint"});
  for (const double width : {340, 1100}) {
    const Scene scene = compose(sessions().front(), {.width = width, .hidden = hidden}).scene;
    // Either there are only margins, or a panel that cannot be hidden has room to be read.
    EXPECT_TRUE(scene.marks.empty() ? scene.height <= 40 : scene.height >= 120) << scene.height << " at " << width;
  }
}

TEST_P(LayersContract, NoHiddenOrVeiledNumberLeaks) {
  ASSERT_FALSE(definition().layers.empty());
  EXPECT_EQ(leaks_in(sessions()), Notices{});
}

INSTANTIATE_TEST_SUITE_P(Every, LayersContract, testing::ValuesIn(EveryFigure::names()), EveryFigure::test_name);

/// Gives its one readout away wherever it can.
class Leaky : public Figure {
 public:
  void update(const State& state) override { secret_ = 0.321 + 0.1 * state.seed(); }

  void draw(Scene& scene, Rect area) const override {
    Plot plot(scene, area, {.title = fixed(secret_, 3) + " up", .x = {"x"}, .y = {"y"}});
    plot.curve({{0, secret_}, {1, secret_}}, {.name = "level"});
    plot.finish();
  }

  [[nodiscard]] std::vector<Readout> readouts() const override { return {{"secret", "Secret", secret_, "–"}}; }
  [[nodiscard]] std::vector<Statement> statements() const override { return {{"It is " + percent(secret_)}}; }
  [[nodiscard]] Sheet data() const override { return {.columns = {"x", "y"}, .values = {0, secret_}}; }

  [[nodiscard]] std::optional<std::vector<Formula>> objective() const override {
    return {{Formula{"Objective", "y = " + rounded(secret_, 2)}}};
  }

 private:
  double secret_ = 0;
};

TEST(Leaks, AreFoundWhereverAReaderCanLook) {
  const Definition definition{.height = {300, 300}, .parameters = {seed_parameter(0)}, .make = make<Leaky>};
  std::vector<Session> sessions;
  for (const int seed : {1, 2}) sessions.emplace_back(definition).set({{"seed", seed}});
  EXPECT_EQ(leaks_in(sessions), (Notices{"secret, in a formula: y = #", "secret, in a statement: It is #%",
                                         "secret, in a tooltip, after level: #", "secret, in the column y",
                                         "secret, in the drawing: # up"}));
}

}  // namespace
}  // namespace reglab
