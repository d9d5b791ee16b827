#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "core/network/options.h"
#include "draw/theme.h"

namespace reglab {

/// In the order of kMethods, and of the choices of the parameter `method`.
enum class Regularizer : std::uint8_t { kDropout, kL1, kL2, kEarlyStopping, kAugmentation };

/// A scheduled parameter, and what it sets.
struct Strength {
  const char* key;
  double Strengths::* member;
  /// To open a sentence.
  const char* name;
};

inline constexpr std::array kDropoutStrengths{Strength{"rate", &Strengths::dropout, "The rate"}};
inline constexpr std::array kL1Strengths{Strength{"lambda", &Strengths::l1, "λ"}};
inline constexpr std::array kL2Strengths{Strength{"lambda", &Strengths::l2, "λ"}};
inline constexpr std::array kAugmentationStrengths{Strength{"shift", &Strengths::shift, "The shift"},
                                                   Strength{"rotation", &Strengths::rotation, "The rotation"}};

/// What the second twin is trained with.
struct Method {
  Regularizer kind;
  /// To open a title: "Dropout".
  const char* name;
  /// Within a sentence, or beside a curve: "dropout".
  const char* word;
  Role role;
  /// At most two. Early stopping has none.
  std::span<const Strength> strengths;
  /// A pattern for the name of the loss, and then each strength.
  const char* objective = "";
  /// What to do when training with it fails.
  const char* advice = "Lower the learning rate.";

  [[nodiscard]] bool stops_early() const { return kind == Regularizer::kEarlyStopping; }
};

inline constexpr std::array kMethods{
    Method{.kind = Regularizer::kDropout,
           .name = "Dropout",
           .word = "dropout",
           .role = Role::kDropout,
           .strengths = kDropoutStrengths,
           .objective = "{}, with each hidden neuron dropped at the rate {}",
           .advice = "Lower the learning rate or the dropout rate."},
    Method{.kind = Regularizer::kL1,
           .name = "L1",
           .word = "L1",
           .role = Role::kL1,
           .strengths = kL1Strengths,
           .objective = "{} + {} · Σ|w|",
           .advice = "Lower the learning rate or the L1 penalty."},
    Method{.kind = Regularizer::kL2,
           .name = "L2",
           .word = "L2",
           .role = Role::kL2,
           .strengths = kL2Strengths,
           .objective = "{} + {} · Σw²",
           .advice = "Lower the learning rate or the L2 penalty."},
    Method{.kind = Regularizer::kEarlyStopping,
           .name = "Early stop",
           .word = "early stopping",
           .role = Role::kInk,
           .objective = "{}, keeping the weights with the lowest validation loss"},
    Method{.kind = Regularizer::kAugmentation,
           .name = "Augmented",
           .word = "augmentation",
           .role = Role::kAugmentation,
           .strengths = kAugmentationStrengths,
           .objective = "{}, on digits moved by up to {} pixels each way and turned by up to {}°",
           .advice = "Lower the learning rate, the shift or the rotation."}};

}  // namespace reglab
