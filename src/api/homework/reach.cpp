#include "api/homework/reach.h"

#include <cmath>
#include <utility>

#include "api/homework/student.h"
#include "core/base/error.h"
#include "core/base/random.h"
#include "core/base/wording.h"
#include "model/slider.h"

namespace reglab {
namespace {

/// Training is slow, so a figure that trains gets fewer seeds.
constexpr int kSeeds = 20;
constexpr int kTrainedSeeds = 4;
/// For each seed. A slice is a call of Figure::update or Figure::work, which takes about a millisecond.
constexpr int kMostTries = 500;
constexpr int kMostSlices = 6000;
/// In the units of Step::work.
constexpr double kWorkPerSlice = 4e6;

/// A value for one control: near where it stands, at a scale from a third of its travel to a hundredth; or anywhere.
Change random_move(const Parameter& parameter, const State& state, bool anywhere, Random& random) {
  if (parameter.kind == Kind::kFlag) return {parameter.key, static_cast<int>(random.below(2))};
  if (parameter.kind == Kind::kChoice)
    return {parameter.key, parameter.choices[random.below(parameter.choices.size())].key};
  const Slider slider(parameter);
  const Range travel = slider.positions();
  const double stride =
      std::max(travel.span() * std::pow(10, random.uniform(-2, -0.5)), slider.logarithmic() ? 0 : slider.step());
  // A little beyond each end, so that the ends themselves are tried.
  const double position = anywhere ? travel.at(random.uniform(-0.05, 1.05))
                                   : slider.position(state.number(parameter.key)) + stride * random.normal();
  return {parameter.key, slider.value(travel.clamp(position))};
}

class Search {
 public:
  Search(const Definition& definition, const Task& task) : task_(task), session_(definition) {}

  /// Adds what it finds for this student to `reach`.
  Job<Done> run(std::string student, Reach& reach) {
    student_ = std::move(student);
    slices_ = 0;
    State best = task_.personal ? with_seed(task_.start, seed_of_student(student_)) : task_.start;
    double least = co_await shortfall_at(best);
    reach.met_at_start += least == 0;
    const std::vector<Parameter> open = parameters();
    Random random(reach.seeds, Stream::kData);
    for (int tries = 0; least > 0 && !open.empty() && tries < kMostTries && slices_ < kMostSlices; ++tries) {
      Changes move = tries == 0 ? first_move(open) : Changes{};
      // One try in four moves every control, to get out of a valley.
      const std::size_t chosen = random.below(open.size());
      for (std::size_t index = 0; tries > 0 && index < open.size(); ++index) {
        if (index == chosen || tries % 4 == 0) move.push_back(random_move(open[index], best, tries % 2 == 0, random));
      }
      State next = best.with(move);
      if (next == best) continue;
      const double found = co_await shortfall_at(next);
      // A move that is no worse is kept, since a count such as `selected` stays level over long stretches.
      if (found <= least) best = std::move(next);
      least = std::min(least, found);
      co_yield {.done = std::max(1.0 * tries / kMostTries, std::min(1.0, 1.0 * slices_ / kMostSlices))};
    }
    reach.missed += least > 0;
    if (least == 0) {
      solution_.clear();
      for (const Parameter& parameter : open) {
        if (best[parameter.key] != task_.start[parameter.key])
          solution_.push_back({parameter.key, best[parameter.key]});
      }
    }
    co_return {};
  }

 private:
  /// As the controls offer them for the data on show.
  [[nodiscard]] std::vector<Parameter> parameters() const {
    std::vector<Parameter> open;
    for (const std::string& key : open_parameters(task_, session_))
      open.push_back(session_.figure().offered(key, session_.state()));
    return open;
  }

  /// What worked for the last student; or else training to the end, and pressing every button.
  [[nodiscard]] Changes first_move(const std::vector<Parameter>& open) const {
    if (!solution_.empty()) return solution_;
    Changes move;
    for (const Parameter& parameter : open) {
      if (parameter.place == Place::kNowhere) move.push_back({parameter.key, parameter.range.high});
    }
    return move;
  }

  /// Infinite for a state that the task or the figure refuses.
  Job<double> shortfall_at(const State& state) {
    try {
      if (!breach(task_, session_, state, student_).empty()) co_return INFINITY;
      for (session_.set(values_of(state));; session_.run(0, 0)) {
        ++slices_;
        co_yield {.work = kWorkPerSlice};
        if (!session_.busy()) co_return shortfall(task_.goal, session_);
      }
    } catch (const Error&) {
      co_return INFINITY;
    }
  }

  const Task& task_;
  Session session_;
  std::string student_;
  Changes solution_;
  int slices_ = 0;
};

}  // namespace

// NOLINTNEXTLINE(performance-unnecessary-value-param): a job owns what it reads.
Job<Reach> search_for_goal(const Definition& definition, Task task) {
  const bool seed_matters = task.personal && with_seed(task.start, 0) != with_seed(task.start, 1);
  const int seeds = !seed_matters ? 1 : definition.playback ? kTrainedSeeds : kSeeds;
  Search search(definition, task);
  Reach reach;
  while (reach.seeds < seeds) {
    ++reach.seeds;
    co_await search.run("student" + std::to_string(reach.seeds), reach).until(1.0 * reach.seeds / seeds);
  }
  co_return reach;
}

std::string report_on(const Reach& reach) {
  const auto [seeds, met_at_start, missed] = reach;
  if (seeds == 1) {
    return missed > 0
               ? "A search of the controls found no way to this goal. Loosen it, or leave students more controls."
           : met_at_start > 0 ? "The goal is met as the figure stands, so students need do nothing. Move the figure to "
                                "where they should start."
                              : "A search of the controls reached this goal.";
  }
  if (missed > 0) {
    return fill(
        "For {} of {} sample students, a search of the controls found no way to this goal. Loosen it, or give everyone "
        "the same data.",
        {missed, seeds});
  }
  if (met_at_start > 0) {
    return fill("For {} of {} sample students the goal is met as the figure stands, so they need do nothing.",
                {met_at_start, seeds});
  }
  return fill("A search of the controls reached this goal for all {} sample students.", {seeds});
}

}  // namespace reglab
