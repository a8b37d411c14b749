// A configuration that knows where each of its numbers comes from.
#pragma once

#include <cstddef>
#include <optional>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/fields.hpp"

namespace aimstep::presets {

template <class Config>
class Preset {
 public:
  Config config;

  /// The tag of a leaf or a list in this object's `config`, or nothing if it is at its default.
  std::optional<Evidence> evidence_of(const void* member) const {
    std::optional<Evidence> latest;
    for (const Tag& tag : tags_) {
      if (tag.offset == offset_of(member)) latest = tag.evidence;
    }
    return latest;
  }

  template <class Member, class Value>
  void set(Member& member, Value value, Evidence evidence) {
    member = static_cast<Member>(value);
    [[maybe_unused]] const bool tagged = tags_.push_back({offset_of(&member), evidence});
    AIMSTEP_ASSERT(tagged);
  }

 private:
  struct Tag {
    std::ptrdiff_t offset;
    Evidence evidence;
  };

  std::ptrdiff_t offset_of(const void* member) const {
    return static_cast<const char*>(member) - reinterpret_cast<const char*>(&config);
  }

  BoundedArray<Tag, 160> tags_;
};

}  // namespace aimstep::presets
