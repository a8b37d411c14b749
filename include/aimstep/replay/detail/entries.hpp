// The body of a recording: one byte that says what it is of, then entries. Each is a tag and a
// content.
#pragma once

#include <cstdint>

#include "aimstep/character/extension.hpp"
#include "aimstep/replay/detail/encoding.hpp"

namespace aimstep {

inline constexpr std::uint32_t recording_format_version = 1;

namespace detail {

inline constexpr FileKind recording_file{"recording", 0x524D4941,
                                         recording_format_version};  // AIMR

inline constexpr std::uint8_t match_mark = 0x40;

/// The size of T, marked if the recording is a match's.
template <class T>
constexpr std::uint8_t content_byte(bool of_match) {
  return sizeof(T) | (of_match ? match_mark : 0U);
}

constexpr bool names_double(std::uint64_t content) {
  return (content | match_mark) == content_byte<double>(true);
}

enum class Entry : std::uint8_t {
  // Between ticks, at the start and whenever the game has changed one. Each is a whole node.
  config = 'C',
  skeleton = 'K',
  state = 'S',
  // Within a tick. A node holds only what differs from the last of its kind.
  input = 'I',   ///< in a match, the game's orders
  player = 'P',  ///< in a match, one after those for each slot
  miss = 'm',
  hit = 'h',
  collider = 'c',
  end_of_overlap = 'o',
  location = 'l',
  move = 'v',
  pose = 'p',  ///< seven bare words a joint: position, then rotation
  same_pose = 'q',
  no_pose = 'n',
  hash = 'H',  ///< u64, of the state after the tick
};

/// The last answer of each kind that a recording has held.
template <class T>
struct RecordedValues {
  SceneHit<T> hit;
  Collider<T> collider;
  Location<T> location;
  MoveResult<T> move;
  BoundedArray<Transform<T>, max_skeleton_joints> pose;
};

}  // namespace detail
}  // namespace aimstep
