// What every function of the C interface does first: it checks pointers and sizes.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <initializer_list>

#include "aimstep/core/validate.hpp"
#include "aimstep/interop/c_api.h"

namespace aimstep::detail::c_api {

struct Outcome {
  aimstep_status status = AIMSTEP_OK;
  Text cause{};

  bool failed() const { return status != AIMSTEP_OK; }
};

inline Outcome outcome_of(const Validation& error) {
  if (!error) return {};
  return {AIMSTEP_BAD_VALUE, Text(error->field) << " " << error->reason.view()};
}

/// False if it threw. A host's callback may, and so may an allocation.
template <class Body>
bool completes(const Body& body) {
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
  try {
    body();
  } catch (...) {
    return false;
  }
#else
  body();
#endif
  return true;
}

/// The least `size` accepted. When a struct grows, specialise this with the offset of its first new
/// field, and leave no padding at its end: an old caller's padding would be read as a field.
template <class Struct>
inline constexpr std::size_t first_size = sizeof(Struct);
template <>
inline constexpr std::size_t first_size<aimstep_input> = offsetof(aimstep_input, hold_forbids_aim);
template <>
inline constexpr std::size_t first_size<aimstep_output> = offsetof(aimstep_output, unarmed);
template <>
inline constexpr std::size_t first_size<aimstep_event> = offsetof(aimstep_event, root);
template <>
inline constexpr std::size_t first_size<aimstep_hit> = offsetof(aimstep_hit, root);

/// Anything larger is a `size` that was never set.
inline constexpr std::size_t largest_struct = 4096;

struct Argument {
  const char* name;
  const void* pointer;
  std::size_t least_size = 0;  ///< 0: it has no `size`
  std::size_t known_size = largest_struct;
};

/// A struct that the caller has filled in.
template <class Struct>
Argument given(const char* name, const Struct* pointer) {
  return {name, pointer, first_size<Struct>, sizeof(Struct)};
}

/// A struct for us to fill in.
template <class Struct>
Argument wanted(const char* name, const Struct* pointer) {
  return {name, pointer, first_size<Struct>};
}

inline Outcome examine(const Argument& argument) {
  if (argument.pointer == nullptr)
    return {AIMSTEP_NULL_ARGUMENT, Text(argument.name) << " is null"};
  if (argument.least_size == 0) return {};
  std::uint32_t size = 0;
  std::memcpy(&size, argument.pointer, sizeof size);
  const auto quoted = [&] { return Text(argument.name) << "->size is " << size; };
  if (size < argument.least_size) {
    return {AIMSTEP_TOO_SHORT, quoted() << ": it must be at least " << argument.least_size};
  }
  if (size > largest_struct) return {AIMSTEP_UNSUPPORTED, quoted() << ": set it to the sizeof"};
  for (std::size_t i = argument.known_size; i < size; ++i) {
    if (static_cast<const std::uint8_t*>(argument.pointer)[i] == 0) continue;
    return {AIMSTEP_UNSUPPORTED, Text(argument.name) << " sets a newer field, at byte " << i};
  }
  return {};
}

inline Outcome examine(std::initializer_list<Argument> arguments) {
  for (const Argument& argument : arguments) {
    if (Outcome outcome = examine(argument); outcome.status != AIMSTEP_OK) return outcome;
  }
  return {};
}

/// Zeroed, with its size set.
template <class Struct>
Struct sized() {
  Struct value{};
  value.size = sizeof value;
  return value;
}

/// The fields that an older caller lacks are zero.
template <class Struct>
Struct read_struct(const Struct* from) {
  Struct value{};
  std::memcpy(&value, from, from->size < sizeof value ? from->size : sizeof value);
  value.size = sizeof value;
  return value;
}

/// Writes only the fields that both sides know, and keeps the caller's `size`.
template <class Struct>
Outcome write_struct(Struct* to, Struct value) {
  value.size = to->size;
  std::memcpy(to, &value, to->size < sizeof value ? to->size : sizeof value);
  return {};
}

inline Outcome unusable(const char* numbers) {
  return {AIMSTEP_BAD_VALUE, Text(numbers) << " must be finite and within 2^30"};
}

inline Outcome too_short(std::size_t needed) {
  return {AIMSTEP_TOO_SHORT, Text("capacity must be at least ") << needed};
}

inline Outcome past_the_end(const char* what, std::uint32_t index, std::size_t count) {
  return {AIMSTEP_OUT_OF_RANGE, Text("there is no ") << what << " " << index << ", of " << count};
}

}  // namespace aimstep::detail::c_api
