// Every struct lists its fields once, in a static `fields(f)`:
//
//   f("rate", &S::rate, {"1/s", Evidence::recovered, at_least(0)});
//
// Hashing, validation, snapshots, comparison, formatting and file keys all derive from that list.
// A field is a Real, bool, integer or enum (a leaf), a struct with a list of its own, a
// std::array, or a list: a type with Item, size, capacity, resize, get and set.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <type_traits>
#include <utility>

#include "aimstep/core/real.hpp"
#include "aimstep/core/text.hpp"

namespace aimstep {

/// Where a formula or a number comes from.
enum class Evidence : std::uint8_t {
  ours,       ///< O: our decision
  prototype,  ///< P: chosen by an article's own prototype
  datamined,  ///< D: read from the game's data files
  recovered,  ///< R: reported as read from the game
  measured,   ///< M: measured by players, whose readings are published
  claimed,    ///< C: claimed by players, with no readings
};

/// Each enum names its values, which count from 0, in an overload of this function.
constexpr auto enum_names(Evidence /*tag*/) {
  return std::array{"O", "P", "D", "R", "M", "C"};
}

template <class Enum, std::enable_if_t<std::is_enum_v<Enum>, int> = 0>
constexpr const char* name_of(Enum value) {
  constexpr auto names = enum_names(Enum{});
  const auto index = static_cast<std::size_t>(value);
  return index < names.size() ? names[index] : "unknown";
}

/// Sizes that the mechanics accept. Anything between them can be cubed in float, so neither
/// overflow nor the host's flush-to-zero mode comes into play.
inline constexpr double smallest_size = 0x1p-40;
inline constexpr double largest_size = 0x1p30;

/// The values that `validate` accepts for a number, or for each number in a vector or array.
struct Range {
  bool has_low = false;
  bool excludes_low = false;
  bool has_high = false;
  double low = 0;
  double high = 0;
};

constexpr Range between(double low, double high) {
  return {true, false, true, low, high};
}
constexpr Range at_least(double low) {
  return {true, false, false, low, 0};
}
constexpr Range above(double low) {
  return {true, true, false, low, 0};
}

struct FieldInfo {
  constexpr FieldInfo(const char* unit_name = "", Evidence tag = Evidence::ours, Range valid = {},
                      bool in_world = false)
      : unit(unit_name), evidence(tag), range(valid), is_world_position(in_world) {}

  const char* unit;
  Evidence evidence;  ///< of the default value
  Range range;
  bool is_world_position;
  int simulation_version = 1;  ///< that added the field
  bool hashed = true;
};

/// The info of a field that came after the first release: `f("lean", &S::lean, AddedIn(2, {"m"}))`.
/// Such a field enters a hash only where it differs from its default, so older hashes stand.
struct AddedIn : FieldInfo {
  constexpr explicit AddedIn(int version, const FieldInfo& info = {}) : FieldInfo(info) {
    simulation_version = version;
  }
};

/// An added field that every run fills in, such as where the ground was in the last tick. It is
/// saved and rolled back, but never hashed: a difference shows once it changes what the field is
/// for. Keep it out of structs that are themselves added fields.
constexpr AddedIn unhashed(AddedIn info) {
  info.hashed = false;
  return info;
}

/// Marks a Vec3 field as a point that `shift_origin` moves.
inline constexpr FieldInfo world_position{"m", Evidence::ours, {}, true};

/// A field's place, such as `recoil.slots[0].climb`. Valid only during the visit that supplies it.
struct FieldPath {
  const FieldPath* parent = nullptr;
  const char* name = nullptr;  ///< null for an element, which has `index`
  std::size_t index = 0;

  Text text() const {
    if (parent == nullptr) return {};
    Text result = parent->text();
    if (name == nullptr) return result << "[" << index << "]";
    return result << (result.empty() ? "" : ".") << name;
  }
};

struct ConfigError {
  Text field;  ///< its path
  Text reason;
};

/// Nothing when all is well.
using Validation = std::optional<ConfigError>;

enum class FieldKind : std::uint8_t { float32, float64, whole, flag, choice, list, array, group };

constexpr auto enum_names(FieldKind /*tag*/) {
  return std::array{"float32", "float64", "whole", "flag", "choice", "list", "array", "group"};
}

// What a field is. Anything else is a struct with a list of its own.
template <class V>
inline constexpr bool is_real = false;
template <class T>
inline constexpr bool is_real<Real<T>> = true;

template <class V>
inline constexpr bool is_leaf = is_real<V> || std::is_integral_v<V> || std::is_enum_v<V>;

template <class V>
inline constexpr bool is_fixed_array = false;
template <class V, std::size_t N>
inline constexpr bool is_fixed_array<std::array<V, N>> = true;

template <class V, class = void>
inline constexpr bool is_list = false;
template <class V>
inline constexpr bool is_list<V, std::void_t<typename V::Item, decltype(V::capacity())>> = true;

namespace detail {

struct FieldCounter {
  std::size_t count = 0;
  template <class Member>
  constexpr void operator()(const char* /*name*/, Member /*member*/, FieldInfo /*info*/ = {}) {
    ++count;
  }
};

template <class V, class = void>
inline constexpr bool has_fields = false;
template <class V>
inline constexpr bool has_fields<V, std::void_t<decltype(V::fields(FieldCounter{}))>> = true;

template <std::size_t>
struct AnyField {
  template <class V>
  operator V() const;
};

template <class S, class Indices, class = void>
inline constexpr bool takes_initialisers = false;
template <class S, std::size_t... I>
inline constexpr bool
    takes_initialisers<S, std::index_sequence<I...>, std::void_t<decltype(S{AnyField<I>{}...})>> =
        true;

template <class S>
constexpr std::size_t field_count() {
  FieldCounter counter;
  S::fields(counter);
  return counter.count;
}

/// An aggregate that takes one initialiser more than it lists fields has left one out.
template <class S>
inline constexpr bool lists_every_field =
    !std::is_aggregate_v<S> ||
    !takes_initialisers<S, std::make_index_sequence<field_count<S>() + 1>>;

constexpr bool same_name(const char* a, const char* b) {
  std::size_t i = 0;
  while (a[i] != '\0' && a[i] == b[i]) ++i;
  return a[i] == b[i];
}

/// A member of another type than the one that is looked for.
struct OtherMember {
  template <class Member>
  constexpr OtherMember(Member /*member*/) {}
};

/// Counts the fields that share this one's name or its member. Its calls are not templates, of
/// which there would be one for each pair of types.
template <class Member>
struct RepeatCounter {
  const char* name;
  Member member;
  std::size_t count = 0;

  constexpr void operator()(const char* other_name, Member other, const FieldInfo& /*info*/ = any) {
    count += other == member || same_name(name, other_name) ? 1 : 0;
  }
  constexpr void operator()(const char* other_name, OtherMember /*other*/,
                            const FieldInfo& /*info*/ = any) {
    count += same_name(name, other_name) ? 1 : 0;
  }

  static constexpr FieldInfo any{};
};

template <class S>
struct RepeatFinder {
  bool found = false;

  template <class Member>
  constexpr void operator()(const char* name, Member member, FieldInfo /*info*/ = {}) {
    RepeatCounter<Member> counter{name, member};
    S::fields(counter);
    found |= counter.count > 1;
  }
};

template <class S>
constexpr bool repeats_a_field() {
  RepeatFinder<S> finder;
  S::fields(finder);
  return finder.found;
}

/// Each mistake in a field list is one compile error, with no more following from it.
template <class S, bool = std::is_floating_point_v<S>>
struct FieldCheck {
  static_assert(lists_every_field<S>, "a member is missing from this struct's fields()");
  static_assert(!repeats_a_field<S>(), "this struct's fields() has a member or a name twice");
};
template <class S>
struct FieldCheck<S, true> {
  static_assert(!std::is_floating_point_v<S>, "use Real<T> for a field, not float or double");
};

}  // namespace detail

/// Calls `f(name, member_pointer, info)` for each field of S, leaving out an `info` that the list
/// does not state. `visit_fields` walks a value and all that is in it.
template <class S, class F>
AIMSTEP_INLINE void for_each_field([[maybe_unused]] F&& f) {
#if !defined(AIMSTEP_FIELDS_ARE_CHECKED)  // for the project's CI, after its first build
  (void)sizeof(detail::FieldCheck<S>);
#endif
  if constexpr (!std::is_floating_point_v<S>) S::fields(f);
}

namespace detail {

/// Calls `f(item)` on one item of a list, and stores the item again unless the list is const.
template <class List, class F>
AIMSTEP_INLINE void with_item(List& list, std::size_t index, F&& f) {
  if constexpr (std::is_const_v<List>) {
    const auto& item = list.get(index);
    f(item);
  } else {
    typename List::Item item = list.get(index);
    f(item);
    list.set(index, item);
  }
}

template <class V, class F>
AIMSTEP_INLINE void for_each_leaf(V& value, F& f);

/// A visitor that says so gets an added field whole, as `added(name, owner, member, info)`.
template <class F, class = void>
inline constexpr bool minds_versions = false;
template <class F>
inline constexpr bool minds_versions<F, std::void_t<typename F::MindsVersions>> = true;

/// Inlines a struct's `fields` and each call that it makes. With a lambda, compilers leave calls in
/// the walk, and the visitor then lives in memory.
template <class S, class F>
struct MemberWalk {
  S& value;
  F& f;

  AIMSTEP_FLATTEN AIMSTEP_INLINE void run() const { for_each_field<std::remove_const_t<S>>(*this); }

  template <class Member>
  AIMSTEP_INLINE void operator()(const char* /*name*/, Member member) const {
    for_each_leaf(value.*member, f);
  }
  template <class Member>
  AIMSTEP_INLINE void operator()(const char* /*name*/, Member member,
                                 const FieldInfo& /*info*/) const {
    for_each_leaf(value.*member, f);
  }
  template <class Member, class Info, std::enable_if_t<std::is_same_v<Info, AddedIn>, int> = 0>
  AIMSTEP_INLINE void operator()(const char* name, Member member, const Info& info) const {
    if constexpr (minds_versions<F>) {
      f.added(name, value, member, info);
    } else {
      for_each_leaf(value.*member, f);
    }
  }
};

/// Calls `f(node)` on each leaf in order, and on each list before its items. It builds no paths:
/// this is the walk for work done every tick.
template <class V, class F>
AIMSTEP_INLINE void for_each_leaf(V& value, F& f) {
  using Plain = std::remove_const_t<V>;
  if constexpr (is_leaf<Plain>) {
    f(value);
  } else if constexpr (is_fixed_array<Plain>) {
    for (auto& item : value) for_each_leaf(item, f);
  } else if constexpr (is_list<Plain>) {
    f(value);
    for (std::size_t i = 0; i < value.size(); ++i) {
      with_item(value, i, [&](auto& item) { for_each_leaf(item, f); });
    }
  } else {
    MemberWalk<V, F>{value, f}.run();
  }
}

/// A leaf as an integer: a Real's bits, or the value, sign-extended.
template <class Leaf>
AIMSTEP_INLINE std::uint64_t word_of(Leaf leaf) {
  if constexpr (is_real<Leaf>) {
    return __builtin_bit_cast(decltype(bits_of(leaf)), leaf);
  } else {
    return static_cast<std::uint64_t>(leaf);
  }
}

template <class V>
inline bool same_bits(const V& a, const V& b);

template <class S>
struct MemberComparison {
  const S& a;
  const S& b;
  bool same = true;

  template <class Member>
  AIMSTEP_INLINE void operator()(const char* /*name*/, Member member,
                                 const FieldInfo& /*info*/ = {}) {
    same = same && same_bits(a.*member, b.*member);
  }
};

template <class V>
AIMSTEP_FLATTEN inline bool same_bits(const V& a, const V& b) {
  bool same = true;
  if constexpr (is_leaf<V>) {
    same = word_of(a) == word_of(b);
  } else if constexpr (is_fixed_array<V>) {
    for (std::size_t i = 0; i < a.size(); ++i) same = same && same_bits(a[i], b[i]);
  } else if constexpr (is_list<V>) {
    same = a.size() == b.size();
    for (std::size_t i = 0; i < a.size(); ++i) same = same && same_bits(a.get(i), b.get(i));
  } else {
    MemberComparison<V> comparison{a, b};
    for_each_field<V>(comparison);
    same = comparison.same;
  }
  return same;
}

}  // namespace detail

/// Calls `visit(path, node, info)` on `value` and everything in it, parents first. A field that
/// states no info, such as a vector's `x`, has its parent's. A visitor may resize a list.
template <class V, class Visitor>
void visit_fields(V& value, Visitor&& visit, const FieldPath& path = {},
                  const FieldInfo& info = {}) {
  using Plain = std::remove_const_t<V>;
  visit(path, value, info);
  if constexpr (is_fixed_array<Plain>) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      visit_fields(value[i], visit, {&path, nullptr, i}, info);
    }
  } else if constexpr (is_list<Plain>) {
    for (std::size_t i = 0; i < value.size(); ++i) {
      detail::with_item(value, i, [&](auto& item) {
        visit_fields(item, visit, {&path, nullptr, i}, info);
      });
    }
  } else if constexpr (!is_leaf<Plain>) {
    for_each_field<Plain>(
        [&](const char* name, auto member, const FieldInfo& own = FieldInfo(nullptr)) {
          visit_fields(value.*member, visit, {&path, name}, own.unit != nullptr ? own : info);
        });
  }
}

}  // namespace aimstep
