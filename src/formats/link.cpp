#include "formats/link.h"

#include <charconv>
#include <cmath>
#include <cstdint>

#include "core/base/error.h"
#include "core/base/text.h"
#include "core/base/wording.h"

namespace reglab {
namespace {

/// A "%" that starts no escape stays as it is, since people write links by hand.
std::string decoded(std::string_view text) {
  std::string plain;
  for (std::size_t index = 0; index < text.size(); ++index) {
    std::uint8_t byte = 0;
    const char* digits = text.data() + index + 1;
    const bool escape = text[index] == '%' && index + 2 < text.size() &&
                        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escape ? static_cast<char>(byte) : text[index];
    if (escape) index += 2;
  }
  return plain;
}

std::string encoded(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string safe;
  for (const char byte : text) {
    const bool letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    const bool plain =
        letter || (byte >= '0' && byte <= '9') || std::string_view("-._~,;:/").find(byte) != std::string::npos;
    const auto code = static_cast<std::uint8_t>(byte);
    safe += plain ? std::string(1, byte) : std::string{'%', kDigits[code / 16], kDigits[code % 16]};
  }
  return safe;
}

struct Pair {
  std::string key;
  /// Still encoded.
  std::string_view value;
};

std::vector<Pair> pairs_of(std::string_view text) {
  std::vector<Pair> pairs;
  for (std::string_view part : split(text, '&')) {
    if (part.starts_with("amp;")) part.remove_prefix(4);  // A link copied out of HTML source.
    const std::size_t mark = std::min(part.find('='), part.size());
    if (!part.empty()) pairs.push_back({decoded(part.substr(0, mark)), part.substr(std::min(mark + 1, part.size()))});
  }
  return pairs;
}

struct Contents {
  std::vector<Pair> pairs;
  /// 0 if it names none that we know.
  int version = 0;
};

/// The pairs of a whole link, once its length, version and end have been checked.
Contents checked_contents(std::string_view fragment, Notices& notices) {
  if (fragment.starts_with('#')) fragment.remove_prefix(1);
  if (fragment.size() > kLongestLink) {
    notices.push_back(fill("This link is too long (over {} characters), so it was not read.", {double{kLongestLink}}));
    return {};
  }
  std::vector<Pair> pairs = pairs_of(fragment);
  int format = 0;
  if (const auto version = std::ranges::find(pairs, "v", &Pair::key); version != pairs.end()) {
    const double number = parse_number(version->value).value_or(0);
    if (number > kFormatVersion) {
      notices.emplace_back("This link is from a newer version of Reglab, so parts of it may not apply.");
    } else if (number >= 1 && number == std::floor(number)) {
      format = static_cast<int>(number);
    } else if (!version->value.empty()) {
      notices.push_back(fill("This link's version, {q}, is not one that Reglab knows.", {decoded(version->value)}));
    }
    if (std::ranges::find(pairs, "end", &Pair::key) == pairs.end()) {
      notices.emplace_back("This link was cut short, so only its first part applies.");
      if (!fragment.ends_with('&')) pairs.pop_back();  // 0.35 may have become 0.3.
    }
  }
  std::erase_if(pairs, [](const Pair& pair) { return pair.key == "v" || pair.key == "end"; });
  return {std::move(pairs), format};
}

void append(std::string& settings, std::string_view key, std::string_view encoded_value) {
  settings.append(settings.empty() ? "" : "&").append(encoded(key)).append("=").append(encoded_value);
}

std::string with_version(std::string_view settings, int version) {
  return "v=" + std::to_string(version) + (settings.empty() ? "" : "&") + std::string(settings) + "&end=1";
}

void keep_older_version(std::string& settings, int version) {
  if (version > 0 && version < kFormatVersion) settings = with_version(settings, version);
}

}  // namespace

std::vector<std::string_view> attribute_keys() {
  return split(
#include "formats/attribute_keys.json"
      , ' ');
}

Link read_lesson_link(std::string_view fragment, const std::vector<std::string>& prefixes) {
  Link link;
  const auto [pairs, version] = checked_contents(fragment, link.notices);
  for (const auto& [key, value] : pairs) {
    const std::size_t dot = key.find('.');
    const std::string figure = key.substr(0, dot);
    const bool known = std::ranges::find(catalogue(), figure, &Definition::name) != catalogue().end() ||
                       std::ranges::find(prefixes, figure) != prefixes.end();
    if (key == "section") {
      link.section = decoded(value);
    } else if (pairs.size() == 1 && fragment.find('=') == std::string_view::npos) {
      link.section = key;  // An ordinary anchor.
    } else if (dot != std::string::npos && known) {
      append(link.figures[figure], key.substr(dot + 1), value);
    } else {
      link.notices.push_back(fill("{q} in this link names no figure's parameter.", {key}));
    }
  }
  for (auto& [figure, settings] : link.figures) keep_older_version(settings, version);
  return link;
}

Link read_embed_link(std::string_view fragment) {
  const std::vector<std::string_view> keys = attribute_keys();
  Link link;
  const auto [pairs, version] = checked_contents(fragment, link.notices);
  for (const auto& [key, value] : pairs) {
    if (key == "figure") {
      link.figure = lower_case(decoded(value));
    } else if (std::ranges::find(keys, key) != keys.end()) {
      std::string& attribute = link.attributes[key];
      if (key != "hide" && key != "veil") attribute.clear();
      attribute.append(attribute.empty() ? "" : ",")
          .append(key == "theme" ? lower_case(decoded(value)) : decoded(value));
    } else {
      append(link.settings, key, value);
    }
  }
  keep_older_version(link.settings, version);
  return link;
}

Changes read_settings(const Definition& definition, std::string_view settings, Notices& notices) {
  const State initial(definition.parameters);
  Changes changes;
  const auto [pairs, version] = checked_contents(settings, notices);
  for (const auto& [key, value] : pairs) {
    const std::string text = decoded(value);
    try {
      if (key != "preset") {
        changes.push_back({key, initial.parameter(key).parse(text)});
        continue;
      }
      const auto preset = std::ranges::find(definition.presets, text, &Preset::key);
      if (preset == definition.presets.end()) refuse("{q} is not a preset of this figure", {text});
      const Changes built_in = read_settings(definition, preset->settings, notices);
      changes.insert(changes.begin(), built_in.begin(), built_in.end());
    } catch (const Error& error) {
      notices.push_back(notice_of(error));
    }
  }
  if (definition.migrate != nullptr) definition.migrate(definition, changes, version);
  return changes;
}

std::string write_settings(const State& state, const std::string& prefix, bool with_attachments) {
  std::string settings;
  for (const Parameter& parameter : state.parameters()) {
    if (parameter.kind == Kind::kAttachment && !with_attachments) continue;
    append(settings, prefix + parameter.key, encoded(parameter.write(state[parameter.key])));
  }
  return settings;
}

std::string versioned(const std::vector<std::string>& settings) {
  std::string all;
  for (const std::string& part : settings) {
    if (!part.empty()) all.append(all.empty() ? "" : "&").append(part);
  }
  return with_version(all, kFormatVersion);
}

std::string setting(std::string_view key, std::string_view value) {
  std::string text;
  if (!value.empty()) append(text, key, encoded(value));
  return text;
}

}  // namespace reglab
