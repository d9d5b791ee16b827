// Twin networks on handwritten digits, one of them with dropout. Some training labels are wrong.
#include <array>
#include <cmath>

#include "draw/numbers.h"
#include "draw/tiles.h"
#include "figures/networks/digit_twins.h"
#include "figures/networks/sentences.h"
#include "figures/shared/common.h"

namespace reglab {
namespace {

constexpr std::array kShares{0.0, 0.2, 0.4, 0.6, 0.8};
/// Of those, the one whose accuracies are readouts.
constexpr int kQuotedShare = 3;
constexpr std::array kAccuracies{"plainKnockOutAccuracy", "regularizedKnockOutAccuracy"};
constexpr int kFeatures = 24;

/// In the order of the parameter's choices.
enum class Showing { kDigits, kFeatures, kKnockOut };

class Digits : public DigitTwins {
 public:
  void update(const State& state) override {
    showing_ = static_cast<Showing>(state.choice("view"));
    if (inputs_.changed(state, {"seed", "count", "flipped"})) choose_digits(state);
    set_targets(state, Regularizer::kDropout);
  }

  void draw(Scene& scene, Rect area) const override {
    const std::optional<Rect> detail = draw_frame(scene, area, /*detail_first=*/false);
    if (!detail) return;
    if (showing_ == Showing::kKnockOut) {
      draw_knock_out(scene, *detail);
    } else if (showing_ == Showing::kFeatures) {
      draw_features(scene, *detail);
    } else if (step_shown() == 0) {
      draw_training_digits(scene, *detail);
    } else {
      draw_disagreements(scene, *detail, shown_.answers);
    }
  }

  [[nodiscard]] std::vector<Readout> readouts() const override {
    std::vector<Readout> all;
    for (const int twin : {kPlain, kRegularized}) {
      all.push_back({twin == kPlain ? "plainMemorized" : "regularizedMemorized",
                     fill("{}: bad labels learnt", {name(twin)}), shown_.learnt[twin], percent(shown_.learnt[twin]),
                     role(twin)});
      all.push_back(on_drawing(test_readout(twin)));
      if (showing_ != Showing::kKnockOut) continue;
      const double accuracy = shown_.accuracy[twin].empty() ? NAN : shown_.accuracy[twin][kQuotedShare].y;
      all.push_back(
          {.key = kAccuracies[twin],
           .label = fill("{}: test accuracy with {} knocked out", {name(twin), percent(kShares[kQuotedShare], 0)}),
           .value = accuracy,
           .drawn = percent(accuracy)});
    }
    all.push_back(final_step_readout(kDigitSteps));
    if (showing_ == Showing::kDigits) all.push_back(disagreements_readout(shown_.answers));
    return all;
  }

  [[nodiscard]] Sheet plotted() const override {
    if (showing_ != Showing::kKnockOut) return DigitTwins::plotted();
    Sheet sheet{
        .columns = {"Fraction knocked out", "Plain: test accuracy", "Dropout: test accuracy"},
        .reveals = {
            {}, {kAccuracies[kPlain], kTestErrors[kPlain]}, {kAccuracies[kRegularized], kTestErrors[kRegularized]}}};
    for (std::size_t index = 0; index < shown_.accuracy[kPlain].size(); ++index) {
      sheet.add({kShares[index], shown_.accuracy[kPlain][index].y, shown_.accuracy[kRegularized][index].y});
    }
    return sheet;
  }

 private:
  /// What is drawn of the twins at one step. Only the view that is showing has its part filled in.
  struct Drawing {
    std::array<double, 2> learnt{NAN, NAN};
    Answers answers;
    std::array<Points, 2> accuracy;
    std::array<std::vector<float>, 2> features;
  };

  void choose_digits(const State& state) {
    start_.reset();
    Examples training = training_of(state);
    true_labels_ = training.targets;
    flip_labels(training, {.share = state.number("flipped"), .classes = kClasses, .seed = state.seed()});
    mislabelled_ = {kDigitPixels};
    for (int row = 0; row < training.rows(); ++row) {
      if (training.targets[row] == true_labels_[row]) continue;
      mislabelled_.targets.push_back(training.targets[row]);
      mislabelled_.inputs.insert(mislabelled_.inputs.end(), training.row(row).begin(), training.row(row).end());
    }
    make_twins(std::move(training), state.seed());
  }

  void clear_drawing() override { shown_ = {}; }

  Job<Done> start_work() override {
    co_await start_training();
    Drawing next;
    for (const int twin : {kPlain, kRegularized}) {
      if (mislabelled_.rows() > 0) next.learnt[twin] = 1 - runs[twin].model().evaluate(mislabelled_).error;
      co_yield {.work = runs[twin].forward_work(mislabelled_.rows())};
      if (showing_ == Showing::kKnockOut) next.accuracy[twin] = co_await start_knock_out(twin);
      if (showing_ == Showing::kFeatures) next.features[twin] = features_of(twin);
    }
    if (showing_ == Showing::kDigits) next.answers = co_await start_answers();
    shown_ = std::move(next);
    co_return {};
  }

  /// A twin's test accuracy at each share. Survivors are scaled up as dropout would scale them, in both twins, so that
  /// neither loses by a weaker signal. Each part of the test digits meets its own knock-out.
  Job<Points> start_knock_out(int twin) const {
    Points accuracy;
    for (const double share : kShares) {
      int right = 0;
      for (int part = 0; part < kParts; ++part) {
        const auto answers =
            classify(twin, part,
                     {.mode = Mode::kKnockOut, .step = static_cast<std::uint32_t>(kDigitSteps + part), .share = share});
        for (int row = 0; row < kPartRows; ++row) right += answers[row] == truth(part * kPartRows + row);
        co_yield {.work = runs[twin].forward_work(kPartRows)};
      }
      accuracy.push_back({share, 1.0 * right / kTestDigits});
    }
    co_return accuracy;
  }

  /// What training has added to each neuron's weights, scaled so that the largest few saturate. The random start would
  /// hide it.
  std::vector<float> features_of(int twin) {
    if (!start_) start_.emplace(runs[twin].trial().options);
    std::vector<float> features(kFeatures * kDigitPixels);
    for (int unit = 0; unit < kFeatures; ++unit) {
      const auto feature = std::span(features).subspan(unit * kDigitPixels, kDigitPixels);
      float largest = 1e-9F;
      for (int pixel = 0; pixel < kDigitPixels; ++pixel) {
        feature[pixel] = runs[twin].model().weights(0, pixel)[unit] - start_->weights(0, pixel)[unit];
        largest = std::max(largest, std::abs(feature[pixel]));
      }
      for (float& value : feature) value = std::clamp(1.6F * value / largest, -1.0F, 1.0F);
    }
    return features;
  }

  void draw_training_digits(Scene& scene, Rect area) const {
    const Examples& examples = *runs[kPlain].trial().training;
    draw_tile_heading(scene, area, fill("Some of the {} training digits", {examples.rows()}),
                      "In the corner, the true digit. Below, the label taught, struck out if wrong.");
    draw_tiles(scene, area, {.side = kDigitSide, .count = examples.rows()}, [&](int row) {
      const bool wrong = examples.targets[row] != true_labels_[row];
      const std::string label = count_text(examples.targets[row]);
      const std::string really = count_text(true_labels_[row]);
      return Tile{.pixels = examples.row(row),
                  .caption = {{.text = label, .color = wrong ? Role::kInk : Role::kMuted, .struck = wrong}},
                  .tooltip = {{"Taught as", label}, {"Really", really}},
                  .corner = really};
    });
  }

  void draw_features(Scene& scene, Rect area) const {
    draw_tile_heading(scene, area, "What first-layer neurons have learnt",
                      step_shown() == 0 ? "Nothing yet. Train the twins to see their weights change."
                                        : "Each neuron’s weights, less those it started with.");
    const auto halves = rows(area, {1, 1}, 10);
    for (const int twin : {kPlain, kRegularized}) {
      Rect half = halves[twin];
      const std::vector<KeyEntry> key{{"raised", {Role::kPositive, Symbol::kSquare}},
                                      {"lowered", {Role::kNegative, Symbol::kSquare}}};
      draw_row_label(scene, half, {name(twin), role(twin)}, twin == kPlain ? key : std::vector<KeyEntry>{});
      const int count = static_cast<int>(shown_.features[twin].size()) / kDigitPixels;
      const TileOptions options{.side = kDigitSide,
                                .count = count,
                                .negative = Role::kNegative,
                                .positive = Role::kPositive,
                                .captions = false};
      draw_tiles(scene, half, options, [&](int unit) {
        return Tile{.pixels = std::span(shown_.features[twin]).subspan(unit * kDigitPixels, kDigitPixels),
                    .tooltip = {{"Neuron", count_text(unit + 1)}}};
      });
    }
  }

  void draw_knock_out(Scene& scene, Rect area) const {
    Plot plot(scene, area,
              {.title = "Knocking neurons out after training",
               .x = {.title = "Fraction of hidden neurons removed", .range = {0, 0.8}, .percent = true},
               .y = {.title = "Test accuracy",
                     .range = {0, 1},
                     .percent = true,
                     .measures = "plainKnockOutAccuracy regularizedKnockOutAccuracy"},
               .x_name = "Removed"});
    plot.horizontal(1.0 / kClasses,
                    {.color = Role::kAxis, .width = 1, .dash = 4, .label = "guessing", .label_at = 0.1});
    for (const int twin : {kPlain, kRegularized}) {
      if (shown_.accuracy[twin].empty() || !scene.shows(kAccuracies[twin])) continue;
      CurveStyle style = curve_style(twin);
      style.label_at = 0.45;
      plot.curve(shown_.accuracy[twin], style);
      plot.dots(shown_.accuracy[twin], point_style(twin));
      const Point quoted = shown_.accuracy[twin][kQuotedShare];
      plot.reading(kAccuracies[twin], quoted, point_style(twin), percent(quoted.y));
    }
    plot.finish();
  }

  Inputs inputs_;
  Showing showing_ = Showing::kDigits;
  std::vector<float> true_labels_;
  Examples mislabelled_;
  std::optional<Perceptron> start_;
  Drawing shown_;
};

const Listing kListing{[] {
  return Definition{.name = "digits",
                    .title = "Dropout on handwritten digits",
                    .height = kDigitsHeight,
                    .parameters = with_schedule(
                        {scheduled(rate_parameter(0.5)),
                         choice_parameter("view", "Show", Place::kMain,
                                          {{"digits", "Digits"}, {"features", "Features"}, {"knockout", "Knock-out"}}),
                         digit_count_parameter(), flipped_parameter(0.2), learning_rate_parameter(0.1),
                         step_parameter(kDigitSteps), seed_parameter(1)}),
                    .layers = {digit_curves_layer(),
                               {.key = "detail",
                                .label = "Digits, features or knock-out",
                                .includes = {"disagreements", kAccuracies[0], kAccuracies[1]},
                                .room = kDigitDetailRoom}},
                    .actions = {{"reseed", "New digits", Place::kFolded}},
                    .playback = training_playback(kDigitSteps, 20),
                    .presets = {{"trained", "The test errors move apart", "step=1200"},
                                {"knock-out", "The plain twin needs all its neurons", "view=knockout&step=1200"},
                                {"clean", "With right labels the gain is small", "flipped=0&step=1200"},
                                {"too-much", "Too much dropout", "rate=0.9&step=1200"},
                                {"features", "What the first layer learns", "view=features&step=1200"}},
                    .asset = "digits",
                    .make = make<Digits>};
}};

}  // namespace
}  // namespace reglab
