// A configuration that knows where each of its numbers comes from.
#pragma once

#include <cstddef>
#include <cstdint>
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
    for (const Tag& entry : tags_) {
      if (entry.offset == offset_of(member)) latest = entry.evidence;
    }
    return latest;
  }

  template <class Member, class Value>
  void set(Member& member, Value value, Evidence evidence) {
    member = static_cast<Member>(value);
    tag(evidence, member);
  }

  /// For members that have their values already.
  template <class... Members>
  void tag(Evidence evidence, const Members&... members) {
    (add_tag(offset_of(&members), evidence), ...);
  }

  /// Sets a part of `config` to another preset, with its tags.
  template <class Part>
  void set(Part& member, const Preset<Part>& part) {
    member = part.config;
    for (const auto& entry : part.tags_) add_tag(offset_of(&member) + entry.offset, entry.evidence);
  }

 private:
  template <class>
  friend class Preset;

  struct Tag {
    std::int32_t offset;
    Evidence evidence;
  };

  std::ptrdiff_t offset_of(const void* member) const {
    return static_cast<const char*>(member) - reinterpret_cast<const char*>(&config);
  }

  void add_tag(std::ptrdiff_t offset, Evidence evidence) {
    [[maybe_unused]] const bool tagged =
        tags_.push_back({static_cast<std::int32_t>(offset), evidence});
    AIMSTEP_ASSERT(tagged);
  }

  BoundedArray<Tag, 1024> tags_;
};

}  // namespace aimstep::presets
