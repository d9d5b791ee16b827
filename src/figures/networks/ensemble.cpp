// Twins with one hidden layer on the sine wave, one of them trained with dropout. The reader switches neurons off.
#include <array>
#include <cmath>

#include "core/data/sine_data.h"
#include "core/network/neuron_curves.h"
#include "draw/numbers.h"
#include "draw/panels.h"
#include "figures/networks/neuron_row.h"
#include "figures/networks/sentences.h"
#include "figures/networks/twins.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr int kFinalStep = 2000;
constexpr int kNeurons = 12;
constexpr int kMasks = 1 << kNeurons;
/// How many of the thinned fits are drawn.
constexpr int kMasksDrawn = 24;
/// Curves are computed at this many values of x, from 0 to 1.
constexpr int kPlaces = 61;
constexpr std::array kKnockOutErrors{"plainKnockOutError", "regularizedKnockOutError"};
constexpr std::array kOffErrors{"plainOffError", "regularizedOffError"};

/// In the order of the parameter's choices.
enum class Showing { kFit, kEachOff, kThinned };

/// The networks' input is 4x − 2, across which a tanh with its starting weights has room to bend.
float input_of(double x) { return static_cast<float>(4 * x - 2); }
double x_of(double input) { return (input + 2) / 4; }
double x_at(std::size_t place) { return place / (kPlaces - 1.0); }

std::shared_ptr<const Examples> examples_of(const SineSample& sample) {
  Examples examples{1};
  for (Index row = 0; row < sample.x.size(); ++row) {
    examples.inputs.push_back(input_of(sample.x[row]));
    examples.targets.push_back(static_cast<float>(sample.y[row]));
  }
  return std::make_shared<const Examples>(std::move(examples));
}

Trial trial_of(const State& state) {
  const int count = state.integer("count");
  const double noise = state.number("noise");
  return {.options = {.layers = {1, kNeurons, 1},
                      .activation = Activation::kTanh,
                      .optimizer = Optimizer::kAdam,
                      .batch_size = count,
                      .seed = state.seed()},
          .training = examples_of(sine_sample({.count = count, .noise = noise, .seed = state.seed()})),
          .test = examples_of(sine_test_sample(state.seed(), noise)),
          .interval = 100};
}

Points points_of(const NeuronCurves::Curve& curve) {
  Points points;
  for (const double height : curve) points.push_back({x_at(points.size()), height});
  return points;
}

class Ensemble : public TwinFigure {
 public:
  void update(const State& state) override {
    NeuronCurves::Factors on(kNeurons, 1);
    for (const double neuron : state["off"].numbers) {
      if (neuron != std::floor(neuron)) refuse("off must list whole numbers, and {} is not one", {neuron});
      on[static_cast<int>(neuron) - 1] = 0;
    }
    on_ = std::move(on);
    showing_ = static_cast<Showing>(state.choice("view"));
    if (inputs_.changed(state, {"seed", "count", "noise"})) {
      runs.clear();
      add_twins(trial_of(state));
    }
    set_targets(state, Regularizer::kDropout);
  }

  void draw(Scene& scene, Rect area) const override {
    if (scene.narrow()) return draw_stacked(scene, area);
    const auto sides = lay_out(scene, area, {{}, {}});
    for (const int twin : {kPlain, kRegularized}) {
      Rect side = *sides[twin];
      draw_title(scene, side, title(twin));
      const auto places = lay_out(scene, side, {{"neurons"}, {.beneath = 0.66}});
      // The input stands nearly level with the title, and the output reaches down to the fit.
      const double top = side.y - 21;
      if (places[0]) draw_neurons(scene, {side.x, top, side.width, places[1]->y + 2 - top}, twin);
      if (twin == kPlain || !draw_failure(scene, *places[1])) draw_fit(scene, *places[1], twin);
    }
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    std::vector<Readout> all;
    for (const int twin : {kPlain, kRegularized}) {
      const double knocked_out = has_results() ? shown_[twin].knock_out_error : NAN;
      all.push_back({kKnockOutErrors[twin], fill("{}, one off (mean)", {name(twin)}), knocked_out,
                     error_text(knocked_out), role(twin)});
      all.push_back(on_drawing(test_readout(twin)));
      all.push_back({.key = kOffErrors[twin],
                     .label = fill("{}: test error as switched", {name(twin)}),
                     .value = off_error(twin),
                     .drawn = error_text(off_error(twin))});
    }
    if (showing_ == Showing::kThinned) {
      const Twin* const twin = has_results() ? &shown_[kRegularized] : nullptr;
      all.push_back({"averageGap", "Largest gap between the thinned fits’ average and the fit",
                     twin && !twin->average.empty() ? largest_gap(twin->average, twin->curves.fit(twin->on)) : NAN});
    }
    all.push_back(final_step_readout(kFinalStep));
    return all;
  }

  [[nodiscard]] std::vector<Statement> statements() const override {
    std::vector<Statement> all = TwinFigure::statements();
    if (!has_results()) return all;
    say(all,
        fill("With one neuron off, the mean test errors are {} and {}.",
             {error_text(shown_[kPlain].knock_out_error), error_text(shown_[kRegularized].knock_out_error)}),
        {kKnockOutErrors[kPlain], kKnockOutErrors[kRegularized]});
    if (count_off() > 0) {
      say(all,
          fill("With the {} {neuron|neurons} now switched off, the test errors are {} and {}.",
               {count_off(), error_text(off_error(kPlain)), error_text(off_error(kRegularized))}),
          {kOffErrors[kPlain], kOffErrors[kRegularized]});
    }
    return all;
  }

  [[nodiscard]] Sheet plotted() const override {
    Sheet sheet{.columns = {"Neuron", "Plain: test error without it", "Dropout: test error without it"},
                .reveals = {{},
                            {kKnockOutErrors[kPlain], kOffErrors[kPlain]},
                            {kKnockOutErrors[kRegularized], kOffErrors[kRegularized]}}};
    for (int neuron = 0; neuron < kNeurons; ++neuron) {
      sheet.add({neuron + 1.0, error_without(kPlain, neuron), error_without(kRegularized, neuron)});
    }
    return sheet;
  }

  [[nodiscard]] Changes toggle(int handle) const override {
    std::vector<double> off;
    for (int neuron = 0; neuron < kNeurons; ++neuron) {
      if ((on_[neuron] == 0) != (neuron == handle)) off.push_back(neuron + 1);
    }
    return {{"off", off}};
  }

  [[nodiscard]] Changes press(std::string_view action, const State& state) const override {
    return action == "all-on" ? Changes{{"off", std::vector<double>{}}} : TwinFigure::press(action, state);
  }

  [[nodiscard]] bool enabled(std::string_view key, const State& /*state*/) const override {
    return key != "all-on" || count_off() > 0;
  }

 private:
  /// What is drawn of a twin at one step.
  struct Twin {
    NeuronCurves curves;
    /// At the test points.
    NeuronCurves tested;
    double knock_out_error;
    /// Only for Showing::kThinned: the average, and the switches and rate that it was made with.
    NeuronCurves::Curve average;
    NeuronCurves::Factors on;
    double rate;
  };

  void clear_drawing() override { shown_.clear(); }

  Job<Done> start_work() override {
    co_await start_training();
    std::vector<float> inputs(kPlaces);
    for (int place = 0; place < kPlaces; ++place) inputs[place] = input_of(x_at(place));
    std::vector<Twin> next;
    for (const Run& run : runs) {
      Twin twin{.curves = {run.model(), inputs},
                .tested = {run.model(), test().inputs},
                .on = on_,
                .rate = next_strengths().dropout};
      twin.knock_out_error = twin.tested.knock_out_error(test().targets);
      if (showing_ == Showing::kThinned) {
        twin.average = twin.curves.thinned_average(on_, twin.rate);
        co_yield {.work = 8.0 * kMasks * kPlaces};
      }
      next.push_back(std::move(twin));
    }
    shown_ = std::move(next);
    co_return {};
  }

  [[nodiscard]] Sheet sheet_of(const std::shared_ptr<const Examples>& examples) const override {
    Sheet sheet{{"x", "y"}};
    for (int row = 0; row < examples->rows(); ++row) sheet.add({x_of(examples->inputs[row]), examples->targets[row]});
    return sheet;
  }

  [[nodiscard]] const char* python_columns() const override { return "4 * table[:, :1] - 2, table[:, 1:]"; }

  [[nodiscard]] const Examples& test() const { return *runs[kPlain].trial().test; }
  [[nodiscard]] int count_off() const { return static_cast<int>(std::ranges::count(on_, 0.0)); }

  /// Both are NaN without results.
  [[nodiscard]] double off_error(int twin) const {
    return has_results() ? shown_[twin].tested.error(on_, test().targets) : NAN;
  }
  [[nodiscard]] double error_without(int twin, int neuron) const {
    return has_results() ? shown_[twin].tested.error(shown_[twin].tested.all_but(neuron), test().targets) : NAN;
  }

  /// The two fits stand side by side and first, so that a phone shows both when a neuron goes.
  void draw_stacked(Scene& scene, Rect area) const {
    const Panel network{.layer = "neurons", .stacked = 160};
    const auto places = lay_out(scene, area, {{.stacked = 200}, network, network});
    std::vector<Rect> fits = columns(*places[0], {1, 1}, 10);
    const bool failed = draw_failure(scene, *places[0]);
    for (const int twin : {kPlain, kRegularized}) {
      if (!failed) {
        draw_title(scene, fits[twin], title(twin));
        draw_fit(scene, fits[twin], twin);
      }
      std::optional<Rect> place = places[twin + 1];
      if (!place) continue;
      draw_title(scene, *place, title(twin));
      draw_neurons(scene, {place->x, place->y - 13, place->width, place->height + 13}, twin);
    }
  }

  void draw_neurons(Scene& scene, Rect area, int twin) const {
    std::vector<NeuronBox> boxes(kNeurons);
    for (int neuron = 0; neuron < kNeurons; ++neuron) {
      NeuronBox& box = boxes[neuron];
      box.label = fill("{}, neuron {}", {title(twin), neuron + 1});
      box.on = on_[neuron] != 0;
      box.tooltip = {{fill("Neuron {}", {neuron + 1}), box.on ? "on" : "off"}};
      if (has_results()) box.curve = shown_[twin].curves.of(neuron);
    }
    draw_neuron_row(scene, area, boxes, role(twin));
  }

  /// The test error above a fit: the whole network's, and what the switches have made of it.
  [[nodiscard]] std::string error_heading(const Scene& scene, int twin) const {
    const auto text = [&](const char* key, double error) { return scene.shows(key) ? error_text(error) : "?"; };
    const std::string whole = text(kTestErrors[twin], test_error(twin));
    if (count_off() == 0) return fill("Test error {}", {whole});
    return fill(scene.narrow() ? "Error {} → {}" : "Test error {} → {}",
                {whole, text(kOffErrors[twin], off_error(twin))});
  }

  void draw_fit(Scene& scene, Rect area, int twin) const {
    Plot plot(scene, area,
              {.x = {.range = {-0.02, 1.02}, .bare = true}, .y = {.range = {-2, 2}, .bare = true}, .x_name = "x"});
    if (has_results()) draw_curves_of(scene, plot, twin);
    const Examples& training = *runs[twin].trial().training;
    for (int row = 0; row < training.rows() && scene.shows("points"); ++row) {
      const Point point{x_of(training.inputs[row]), training.targets[row]};
      plot.dots({&point, 1}, {Role::kTrain, Symbol::kDot, 2.2});
    }
    // The wave leaves this corner free.
    const Text heading{
        error_heading(scene, twin), {area.right() - 8, area.y + 15}, {kLabelFont, role(twin), Align::kRight}};
    scene.add(Box{heading.bounds().inset(-4, -2), {Role::kPaper, 0.85}, {}, 4});
    scene.add(heading);
    plot.finish();
  }

  void draw_curves_of(const Scene& scene, Plot& plot, int twin) const {
    const auto& [curves, tested, knock_out_error, average, on, rate] = shown_[twin];
    CurveStyle faint{.color = {role(twin), 0.3}, .width = 1.1, .layer = "others"};
    for (int neuron = 0; neuron < kNeurons && showing_ == Showing::kEachOff; ++neuron) {
      plot.curve(points_of(curves.fit(curves.all_but(neuron))), faint);
    }
    for (std::uint32_t mask = 0; mask < kMasksDrawn && !average.empty(); ++mask) {
      const Mask drawn({.seed = runs[twin].trial().options.seed, .step = kFinalStep + mask});
      plot.curve(points_of(curves.thinned(on, rate, drawn)), faint);
    }
    if (count_off() > 0 && average.empty()) {
      plot.curve(points_of(curves.fit(curves.all_on())),
                 {.color = Role::kAxis, .width = 1.3, .dash = 4, .label = "all on", .label_at = 0.7});
    }
    const bool averaged = !average.empty() && scene.shows("average");
    plot.curve(points_of(curves.fit(on_)), {.color = role(twin), .width = averaged ? 5 : 2.6, .name = "Fit"});
    if (!averaged) return;
    // Paper between the dashes shows that they lie within the fit.
    plot.curve(points_of(average), {.color = Role::kPaper, .width = 2});
    plot.curve(
        points_of(average),
        {.width = 2, .dash = 5, .label = fill("average of all {}", {kMasks}), .label_at = 0.2, .name = "Average"});
  }

  Inputs inputs_;
  Showing showing_ = Showing::kFit;
  NeuronCurves::Factors on_;
  /// Both twins, whenever there are results.
  std::vector<Twin> shown_;
};

const Listing kListing{[] {
  const Parameter off{.key = "off",
                      .label = "Neurons switched off in both networks",
                      .kind = Kind::kRows,
                      .place = Place::kNowhere,
                      .columns = {{1, kNeurons}},
                      .most_rows = kNeurons};
  return Definition{
      .name = "ensemble",
      .title = "Dropout trains many networks at once",
      .hint = "Each box is a neuron, with the curve that it adds to the fit. Press one to switch it off.",
      .height = {.wide = 330, .narrow = 560},
      .parameters = with_schedule({scheduled(rate_parameter(0.2, 0.8)),
                                   choice_parameter("view", "Show", Place::kMain,
                                                    {{"fit", "Fit"}, {"each", "Each off"}, {"thinned", "Thinned"}}),
                                   sample_size_parameter(30, {10, 100}), noise_parameter(0.1, 0.5, 0.01),
                                   learning_rate_parameter(0.03), off, step_parameter(kFinalStep), seed_parameter(17)}),
      .layers = {{.key = "neurons",
                  .label = "The networks and their neurons",
                  .includes = {"hint"},
                  .room = {.wide = 80, .narrow = 360}},
                 {.key = "points", .label = "Training points"},
                 {.key = "others", .label = "The faint fits with neurons missing"},
                 {.key = "average", .label = "The average of the thinned fits", .includes = {"averageGap"}}},
      .actions = {{"all-on", "All on"}, {"reseed", "New data", Place::kFolded}},
      .playback = training_playback(kFinalStep, 50),
      .presets = {{"trained", "Both networks fit the wave", "step=2000"},
                  {"one-off", "One missing neuron wrecks the plain fit", "off=6&step=2000"},
                  {"each-off", "Each neuron off in turn", "view=each&step=2000"},
                  {"thinned", "The thinned fits average to the whole", "view=thinned&step=2000"}},
      .make = make<Ensemble>};
}};

}  // namespace
}  // namespace reglab
