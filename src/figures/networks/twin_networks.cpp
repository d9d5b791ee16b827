// Two networks with the same data and starting weights, one plain and one regularised, on points in the plane. Some
// training and validation labels are wrong; the test labels are all right.
#include <array>
#include <cmath>

#include "core/data/toy_data.h"
#include "draw/histogram.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "draw/regions.h"
#include "figures/networks/sentences.h"
#include "figures/networks/twins.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr int kFinalStep = 1000;
constexpr int kTestPoints = 1000;
constexpr int kSeeds = 10;
/// How many thinned networks Monte Carlo dropout asks.
constexpr int kMasks = 24;
constexpr std::array kTrainingErrors{"plainTrainingError", "regularizedTrainingError"};
constexpr int kCells = Regions::kSide * Regions::kSide;

/// In the order of the parameter's choices.
enum class Showing { kMap, kSpread, kTenSeeds };

Trial trial_of(const State& state, std::uint32_t seed) {
  const auto sample = [&](Sample which, int count) {
    const double flipped = which == Sample::kTest ? 0 : state.number("flipped");
    return std::make_shared<const Examples>(toy_data({.shape = static_cast<Shape>(state.choice("shape")),
                                                      .count = count,
                                                      .noise = state.number("noise"),
                                                      .flipped = flipped,
                                                      .seed = seed,
                                                      .sample = which}));
  };
  const int count = state.integer("count");
  const int width = state.integer("width");
  return {.options = {.layers = {2, width, width, 2},
                      .loss = Loss::kCrossEntropy,
                      .optimizer = state.text("optimizer") == "adam" ? Optimizer::kAdam : Optimizer::kSgd,
                      .batch_size = count,
                      .seed = seed},
          .training = sample(Sample::kTraining, count),
          .test = sample(Sample::kTest, kTestPoints),
          .validation = sample(Sample::kValidation, count / 2)};
}

/// The log-odds of class 1 at each cell, kept finite in a run that is diverging.
std::vector<float> margins_of(const Perceptron& network, const Pass& pass = {}) {
  std::vector<float> outputs(2 * kCells);
  network.predict(Regions::centres(), outputs, pass);
  std::vector<float> margins(kCells);
  for (int cell = 0; cell < kCells; ++cell) {
    const float margin = outputs[2 * cell + 1] - outputs[2 * cell];
    margins[cell] = std::abs(margin) < 1e4F ? margin : std::copysign(1e4F, margin);
  }
  return margins;
}

class TwinNetworks : public TwinFigure {
 public:
  void update(const State& state) override {
    showing_ = static_cast<Showing>(state.choice("view"));
    if (inputs_.changed(state, {"seed", "shape", "count", "noise", "flipped", "width", "optimizer"})) runs.clear();
    const std::size_t wanted = showing_ == Showing::kTenSeeds ? 2 * kSeeds : 2;
    while (runs.size() > wanted) runs.pop_back();
    while (runs.size() < wanted) add_twins(trial_of(state, state.seed() + runs.size() / 2));
    set_targets(state, static_cast<Regularizer>(state.choice("method")));
    // Untrained maps take a few milliseconds, and would otherwise be blank throughout a drag that changes the data.
    while (showing_ == Showing::kMap && state.integer("step") == 0 && !has_results()) work();
  }

  void draw(Scene& scene, Rect area) const override {
    const bool seeds = showing_ == Showing::kTenSeeds;
    std::vector<Panel> panels{{.layer = "maps", .across = 2.1, .stacked = 215},
                              {.layer = "weights", .stacked = 85, .beneath = 0.24},
                              {.layer = "training", .stacked = 135},
                              {.layer = "test", .stacked = 155, .beneath = 0.53}};
    if (seeds) {
      // The ten seeds have no histograms, and take their room.
      if (!scene.visibility.hides("weights")) panels[0].stacked += panels[1].stacked;
      panels.erase(panels.begin() + 1);
    }
    const auto places = lay_out(scene, area, panels);
    if (places[0]) seeds ? draw_seeds(scene, *places[0]) : draw_maps(scene, *places[0]);
    if (!seeds && places[1]) draw_weights(scene, *places[1]);
    const std::optional<Rect>& training = places[places.size() - 2];
    const std::optional<Rect>& test = places.back();
    // Why training failed takes the place of the first chart on show.
    if (training && !draw_failure(scene, *training)) {
      draw_curves(scene, *training,
                  {.title = seeds ? "Training loss, pair 1" : "Training loss",
                   .y = {.range = {0, 1}},
                   .measure = &Score::loss});
    }
    if (test && (training || !draw_failure(scene, *test))) {
      draw_curves(scene, *test,
                  {.title = seeds ? "Test loss, pair 1" : "Test loss",
                   .y = {.range = {0, 2}},
                   .test = true,
                   .measure = &Score::loss});
    }
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    const auto training = [&](int twin) {
      const double error = shown_.twins[twin].training_error;
      return on_drawing({kTrainingErrors[twin], fill("{}: training error", {name(twin)}), error, percent(error)});
    };
    const double zero_share = has_results() ? shown_.twins[kRegularized].weights.zero_share() : NAN;
    std::vector<Readout> all{
        training(kPlain),
        test_readout(kPlain),
        training(kRegularized),
        test_readout(kRegularized),
        on_drawing({"zeroShare", "Fraction of the regularised weights at exactly 0", zero_share, percent(zero_share)}),
        final_step_readout(kFinalStep)};
    if (method.stops_early()) all.push_back({"keptStep", "Step that is kept", kept_step()});
    if (showing_ == Showing::kTenSeeds) all.push_back({"seedsWon", "Seeds won, of ten", seeds_won()});
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all = TwinFigure::statements();
    if (showing_ == Showing::kTenSeeds && has_results()) say(all, as_sentence(verdict()), {"seedsWon"});
    return all;
  }

  [[nodiscard]] Sheet plotted() const override {
    if (showing_ == Showing::kMap) return history_sheet(kTrainingErrors);
    if (showing_ == Showing::kTenSeeds) {
      Sheet sheet{.columns = {"Seed", test_readout(kPlain).label, test_readout(kRegularized).label},
                  .reveals = {{}, {kTestErrors[kPlain]}, {kTestErrors[kRegularized]}}};
      for (int run = 0; run < 2 * kSeeds; run += 2) {
        sheet.add({1.0 * runs[run].trial().options.seed, test_error(run), test_error(run + 1)});
      }
      return sheet;
    }
    Sheet sheet{.columns = {"x1", "x2", "Mean probability of class 1", "Its standard deviation"},
                .reveals = {{}, {}, {"regions"}, {"regions"}}};
    for (int row = 15; row <= 45 && !shown_.spread.mean.empty(); row += 5) {
      for (int cell = row * Regions::kSide + 15, column = 0; column < 7; ++column, cell += 5) {
        sheet.add({Regions::centres()[2 * cell], Regions::centres()[2 * cell + 1], shown_.spread.mean[cell],
                   shown_.spread.deviation[cell]});
      }
    }
    return sheet;
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    return (key != "rate" && key != "lambda") || is_strength(key);
  }

 private:
  struct Summary {
    Regions regions;
    WeightHistogram weights;
    double training_error = NAN;
  };

  /// Of the probability of class 1 at each cell, over the masks.
  struct Spread {
    std::vector<float> mean;
    std::vector<float> deviation;
    Regions regions;
  };

  /// What is drawn of the first pair at one step.
  struct Drawing {
    std::array<Summary, 2> twins;
    /// Only for Showing::kSpread.
    Spread spread;
  };

  void clear_drawing() override { shown_ = {}; }

  [[nodiscard]] Sheet sheet_of(const std::shared_ptr<const Examples>& examples) const override {
    Sheet sheet{{"x1", "x2", "class"}};
    for (int row = 0; row < examples->rows(); ++row) {
      sheet.add({examples->row(row)[0], examples->row(row)[1], examples->targets[row]});
    }
    return sheet;
  }

  [[nodiscard]] const char* python_columns() const override { return "table[:, :2], table[:, 2].long()"; }

  Job<Done> start_work() override {
    co_await start_training();
    Drawing next;
    for (const int twin : {kPlain, kRegularized}) {
      next.twins[twin] = summary_of(runs[twin]);
      co_yield {.work = runs[twin].forward_work(kCells)};
    }
    if (showing_ == Showing::kSpread) next.spread = co_await start_spread();
    shown_ = std::move(next);
    co_return {};
  }

  static Summary summary_of(const Run& run) {
    const Perceptron& network = run.model();
    Summary summary{.regions = {.margins = margins_of(network),
                                .negative = {Role::kClassZero, 0.24},
                                .positive = {Role::kClassOne, 0.24}},
                    .training_error = network.evaluate(*run.trial().training).error};
    for (int layer = 0; layer < 3; ++layer) {
      for (int unit = 0; unit < network.options().layers[layer]; ++unit)
        summary.weights.add(network.weights(layer, unit));
    }
    // The shade is full from odds of 20 to 1.
    for (const float margin : summary.regions.margins) summary.regions.shades.push_back(margin / 3);
    return summary;
  }

  /// Monte Carlo dropout (Gal and Ghahramani, 2016), with Welford's running variance.
  Job<Spread> start_spread() const {
    Perceptron network = runs[kRegularized].model();
    network.set_strengths({.dropout = next_strengths().dropout});
    Spread spread{.mean = std::vector<float>(kCells), .regions = {.positive = {Role::kDropout, 0.6}}};
    std::vector<float> squares(kCells);
    for (int mask = 0; mask < kMasks; ++mask) {
      const auto margins =
          margins_of(network, {.mode = Mode::kTraining, .step = static_cast<std::uint32_t>(kFinalStep + mask)});
      for (int cell = 0; cell < kCells; ++cell) {
        const float probability = 1 / (1 + std::exp(-margins[cell]));
        const float surprise = probability - spread.mean[cell];
        spread.mean[cell] += surprise / (mask + 1);
        squares[cell] += surprise * (probability - spread.mean[cell]);
      }
      co_yield {.work = runs[kRegularized].forward_work(kCells)};
    }
    for (int cell = 0; cell < kCells; ++cell) {
      spread.deviation.push_back(std::sqrt(squares[cell] / (kMasks - 1)));
      spread.regions.margins.push_back(spread.mean[cell] - 0.5F);
      spread.regions.shades.push_back(spread.deviation[cell] / 0.35F);
    }
    co_return spread;
  }

  [[nodiscard]] double seeds_won() const {
    if (!has_results()) return NAN;
    int won = 0;
    for (int run = 0; run < 2 * kSeeds; run += 2) won += test_error(run + 1) < test_error(run);
    return won;
  }

  [[nodiscard]] std::string verdict() const {
    if (!has_results()) return "Training ten pairs of twins";
    if (step_shown() == 0) return "Ten pairs of twins, ready to train";
    return fill("{} is ahead on {} of {} seeds", {method.name, seeds_won(), kSeeds});
  }

  /// While the runs compute, from their last records.
  [[nodiscard]] double latest_test_error(int run) const {
    const auto history = runs[run].history(step_shown());
    return has_results() || history.empty() ? test_error(run) : history.back().test.error;
  }

  static std::vector<Rect> sides_of(const Scene& scene, Rect area) {
    return columns(area, {1, 1}, scene.narrow() ? 12 : 20);
  }

  static SymbolStyle class_style(const Scene& scene, int label) {
    const double radius = scene.narrow() ? 2.2 : 3;
    if (label == 0) return {Role::kClassZero, Symbol::kDot, radius};
    return {Role::kClassOne, Symbol::kDiamond, radius};
  }

  void draw_maps(Scene& scene, Rect area) const {
    std::vector<KeyEntry> key{{"class 0", class_style(scene, 0)}, {"class 1", class_style(scene, 1)}};
    if (scene.shows("wrongLabels")) key.push_back({"wrong label", {Role::kInk, Symbol::kRing, 4.5}});
    draw_key(scene, {area.centre().x - key_width(key) / 2, area.take_bottom(22).y + 13}, key);
    const auto sides = sides_of(scene, area);
    for (const int twin : {kPlain, kRegularized}) draw_map(scene, sides[twin], twin);
  }

  void draw_map(Scene& scene, Rect area, int twin) const {
    draw_title(scene, area, title(twin));
    const bool spread = twin == kRegularized && showing_ == Showing::kSpread && scene.shows("regions");
    std::vector<KeyEntry> key;
    if (spread) {
      key = {{method.kind == Regularizer::kDropout ? "networks disagree" : "no dropout, no spread",
              {{Role::kDropout, 0.6}, Symbol::kSquare, 5}}};
    } else if (scene.shows(kTrainingErrors[twin])) {
      scene.text(fill("Training error {}", {percent(shown_.twins[twin].training_error)}), {area.x, area.y + 7},
                 {kSmallFont, Role::kMuted});
    }
    const Regions& regions = spread ? shown_.spread.regions : shown_.twins[twin].regions;
    Plot plot = plot_regions(scene, area, scene.shows("regions") ? regions : Regions{}, key);
    const Examples& examples = *runs[twin].trial().training;
    for (int row = 0; row < examples.rows(); ++row) {
      const Point point{examples.row(row)[0], examples.row(row)[1]};
      const auto label = static_cast<int>(examples.targets[row]);
      const SymbolStyle style = class_style(scene, label);
      plot.dots({&point, 1}, style);
      const Point pixel = plot.frame().pixel(point);
      if (label != true_class(row) && scene.shows("wrongLabels") && plot.frame().area.contains(pixel))
        scene.add(Circle{pixel, 2.3 * style.radius, {}, {Role::kInk, 1.1}});
    }
    plot.finish();
  }

  void draw_weights(Scene& scene, Rect area) const {
    const auto sides = sides_of(scene, area);
    for (const int twin : {kPlain, kRegularized}) {
      const WeightHistogram& weights = shown_.twins[twin].weights;
      draw_histogram(scene, sides[twin], weights, role(twin),
                     weights.zeros > 0 && scene.shows("zeroShare")
                         ? fill("{} are exactly 0", {percent(weights.zero_share())})
                         : "Weights (log count)");
    }
  }

  void draw_seeds(Scene& scene, Rect area) const {
    const SymbolStyle plain{role(kPlain), Symbol::kRing, 5};
    const SymbolStyle regularized{method.role, Symbol::kDot, 4};
    Plot plot(scene, area,
              {.title = scene.shows("seedsWon") ? verdict() : "Ten pairs of twins",
               .x = {.title = "Pair, each with its own data and start", .range = {0.5, kSeeds + 0.5}, .least_step = 1},
               .y = {.title = "Test error", .range = {0, 0.5}, .percent = true},
               .key = {{"plain", plain}, {method.word, regularized}},
               .x_name = "Pair"});
    for (int pair = 0; pair < kSeeds; ++pair) {
      const Points ends{{pair + 1.0, latest_test_error(2 * pair)}, {pair + 1.0, latest_test_error(2 * pair + 1)}};
      if (std::isnan(ends[0].y + ends[1].y)) continue;
      if (scene.shows(kTestErrors[kPlain]) && scene.shows(kTestErrors[kRegularized]))
        plot.curve(ends, {.color = Role::kAxis, .width = 1.5});
      for (const int twin : {kPlain, kRegularized}) {
        if (!scene.shows(kTestErrors[twin])) continue;
        const SymbolStyle& style = twin == kPlain ? plain : regularized;
        if (ends[twin].y > 0.5) plot.marker(ends[twin], style);
        plot.dots({&ends[twin], 1}, style, name(twin));
      }
    }
    plot.finish();
  }

  Inputs inputs_;
  Showing showing_ = Showing::kMap;
  Drawing shown_;
};

const Listing kListing{[] {
  return Definition{.name = "twin-networks",
                    .title = "Twin networks",
                    .height = {.wide = 370, .narrow = 650},
                    .parameters = with_schedule(
                        {choice_parameter("method", "Second twin", Place::kMain,
                                          {{"dropout", "Dropout", Role::kDropout},
                                           {"l1", "L1", Role::kL1},
                                           {"l2", "L2", Role::kL2},
                                           {"early", "Early stopping"}}),
                         scheduled(rate_parameter(0.5)), scheduled(lambda_parameter(0.003, {0.0001, 0.1})),
                         choice_parameter("view", "Show", Place::kMain,
                                          {{"map", "Map"}, {"spread", "Spread"}, {"seeds", "10 seeds"}}),
                         choice_parameter("shape", "Data", Place::kFolded,
                                          {{"moons", "Moons"}, {"circles", "Circles"}, {"spiral", "Spiral"}}),
                         sample_size_parameter(120, {20, 300}), noise_parameter(0.2, 0.5, 0.01),
                         flipped_parameter(0.15), count_parameter("width", "Layer width", 48, {4, 64}),
                         choice_parameter("optimizer", "Optimiser", Place::kFolded, {{"adam", "Adam"}, {"sgd", "SGD"}}),
                         learning_rate_parameter(0.01), step_parameter(kFinalStep), seed_parameter(3)}),
                    .layers = {{.key = "maps",
                                .label = "Maps, or the ten seeds",
                                .includes = {"regions", "wrongLabels"},
                                .room = {.narrow = 235}},
                               {.key = "regions", .label = "Each network’s answer, on its map"},
                               {.key = "wrongLabels", .label = "Rings round the wrong labels"},
                               {.key = "weights",
                                .label = "Histograms of the weights",
                                .includes = {"zeroShare"},
                                .room = {.wide = 50, .narrow = 105}},
                               {.key = "training",
                                .label = "Training loss and errors",
                                .includes = {"plainTrainingError", "regularizedTrainingError"},
                                .room = {.narrow = 155}},
                               {.key = "test",
                                .label = "Test loss and errors",
                                .includes = {"plainTestError", "regularizedTestError", "seedsWon", "keptStep"},
                                .room = {.narrow = 175}}},
                    .actions = {{"reseed", "New data", Place::kFolded}},
                    .playback = training_playback(kFinalStep, 10),
                    .presets = {{"trained", "The plain twin learns the wrong labels", "step=1000"},
                                {"ten-seeds", "Ten seeds, not one", "view=seeds&step=1000"},
                                {"hurts", "Dropout hurts a small network on a spiral",
                                 "shape=spiral&count=200&noise=0.05&flipped=0&width=16&step=1000"},
                                {"early", "Early stopping does about as well", "method=early&view=seeds&step=1000"},
                                {"sparse", "L1 empties most of the network", "method=l1&step=1000"},
                                {"small", "L2 keeps the weights small", "method=l2&step=1000"},
                                {"spread", "Dropout left on shows doubt", "view=spread&step=1000"}},
                    .make = make<TwinNetworks>};
}};

}  // namespace
}  // namespace reglab
