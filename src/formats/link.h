#pragma once

// The part of an address after "#". docs/links.md describes the format.

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/figure.h"
#include "model/notices.h"

namespace reglab {

/// Of links and preset files alike. A release that changes what a key means, or what leaving it out means, must raise
/// it and give the figure a step in `Definition::migrate`.
inline constexpr int kFormatVersion = 2;
/// A longer link is refused unread.
inline constexpr std::size_t kLongestLink = 32'000;
/// A reader's table goes into a link only if the whole address stays within this.
inline constexpr std::size_t kLongestLinkWithTable = 8'000;

/// What an element's attributes and a link to embed.html say beside a figure's name and state, as plain text.
using Attributes = std::map<std::string, std::string>;
/// Their keys, in the order in which links give them. The page reads the same file.
std::vector<std::string_view> attribute_keys();

/// A link taken apart. Settings are still as written: "penalty=l1&lambda=0.3". Those of an older format keep
/// its version, for `read_settings` to migrate.
struct Link {
  /// For the lesson: each figure's settings, without its prefix, and the place to scroll to.
  std::map<std::string, std::string> figures;
  std::string section;
  /// For embed.html.
  std::string figure;
  std::string settings;
  Attributes attributes;

  Notices notices;
};

/// A key's prefix is a figure's name, or one of `prefixes`, which name other appearances of a figure in the lesson.
Link read_lesson_link(std::string_view fragment, const std::vector<std::string>& prefixes = {});
Link read_embed_link(std::string_view fragment);

/// The valid changes among `settings`. `preset=KEY` stands for a built-in preset, which the other settings override.
Changes read_settings(const Definition& definition, std::string_view settings, Notices& notices);

/// Every parameter, each key after `prefix`. Attachments are left out unless asked for.
std::string write_settings(const State& state, const std::string& prefix, bool with_attachments);
/// Puts settings between the format's version and `end=1`.
std::string versioned(const std::vector<std::string>& settings);
/// "key=value", percent-encoded; or nothing, if the value is empty.
std::string setting(std::string_view key, std::string_view value);

}  // namespace reglab
