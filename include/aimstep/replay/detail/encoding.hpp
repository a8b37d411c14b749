// Any value with a field list, as bytes that name their fields. A node is a tag and its content:
//
//   'f' u32, 'd' u64      a float's or a double's bits
//   'i' u64               an integer or a bool, sign-extended
//   'e' name              an enum's value
//   '[' u32 n, n nodes    an array or a list
//   '{' (name node)* 0    a struct; a name is a length byte and its letters
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "aimstep/core/validate.hpp"
#include "aimstep/replay/detail/bytes.hpp"

namespace aimstep::detail {

template <class V>
constexpr char node_tag() {
  if constexpr (is_real<V>) {
    return sizeof(V) == sizeof(float) ? 'f' : 'd';
  } else if constexpr (is_leaf<V>) {
    return std::is_enum_v<V> ? 'e' : 'i';
  } else {
    return is_fixed_array<V> || is_list<V> ? '[' : '{';
  }
}

/// Leaves out the fields that equal those of `base`, if there is one. False if all of them do.
/// Given the `fresh` value that a reader starts from, it leaves out the added fields that equal it.
template <class V>
bool encode(Bytes& bytes, const V& value, const V* base = nullptr, const V* fresh = nullptr) {
  put_word(bytes, node_tag<V>(), 1);
  if constexpr (is_leaf<V>) {
    if constexpr (std::is_enum_v<V>) {
      put_name(bytes, name_of(value));
    } else {
      put_word(bytes, word_of(value), is_real<V> ? sizeof(V) : 8);
    }
    return base == nullptr || word_of(value) != word_of(*base);
  } else if constexpr (is_fixed_array<V>) {
    put_word(bytes, value.size(), 4);
    for (std::size_t i = 0; i < value.size(); ++i) {
      encode<typename V::value_type>(bytes, value[i], nullptr,
                                     fresh != nullptr ? &(*fresh)[i] : nullptr);
    }
    return true;
  } else if constexpr (is_list<V>) {
    const typename V::Item blank{};
    put_word(bytes, value.size(), 4);
    for (std::size_t i = 0; i < value.size(); ++i) {
      encode<typename V::Item>(bytes, value.get(i), nullptr, fresh != nullptr ? &blank : nullptr);
    }
    return base == nullptr || value.size() + base->size() > 0;
  } else {
    bool differs = base == nullptr;
    for_each_field<V>([&](const char* name, auto member, const FieldInfo& info = {}) {
      const auto part_of = [&](const V* whole) {
        return whole != nullptr ? &(whole->*member) : nullptr;
      };
      const bool added = info.simulation_version > 1;
      if (added && fresh != nullptr && same_bits(value.*member, fresh->*member)) return;
      const std::size_t before = bytes.size();
      put_name(bytes, name);
      if (encode(bytes, value.*member, part_of(base), part_of(fresh))) {
        differs = true;
      } else {
        bytes.resize(before);
      }
    });
    put_name(bytes, "");
    return differs;
  }
}

/// Reads nodes over existing values: a field that is not there is left as it is.
class Decoder {
 public:
  /// Steps trust state and configuration, so those are `vetted`: numbers must be finite and in
  /// their ranges, and structs must keep their rules. Steps check input and a scene's answers
  /// themselves.
  explicit Decoder(ByteReader& reader, bool vetted = true) : reader_(reader), vetted_(vetted) {}

  template <class V>
  void read(V& value, const FieldPath& path = {}, const Range& range = {}) {
    if (!expect(node_tag<V>(), path)) return;
    if constexpr (is_real<V>) {
      using Bits = decltype(bits_of(value));
      value = from_bits<decltype(value.raw())>(static_cast<Bits>(reader_.word(sizeof(V))));
      if (vetted_) vet_real(value, path, range);
    } else if constexpr (std::is_enum_v<V>) {
      constexpr auto names = enum_names(V{});
      value = static_cast<V>(read_choice(names.data(), names.size(), path));
    } else if constexpr (std::is_integral_v<V>) {
      read_integer(value, path, vetted_ && !range.has_high);
      if (vetted_) vet_range(Real<double>(value), path, range);
    } else if constexpr (is_fixed_array<V>) {
      const std::size_t count = read_count(value.size(), path);
      for (std::size_t i = 0; i < count; ++i) read(value[i], {&path, nullptr, i}, range);
    } else if constexpr (is_list<V>) {
      value.resize(0);
      value.resize(read_count(V::capacity(), path));
      for (std::size_t i = 0; i < value.size(); ++i) {
        with_item(value, i, [&](auto& item) { read(item, {&path, nullptr, i}, range); });
      }
    } else {
      read_struct(value, path, range);
      if (vetted_) vet_rules(value, path);
    }
  }

 private:
  void refuse(const FieldPath& path, const Text& reason) {
    const Text field = path.text();
    reader_.fail(Text(field.empty() ? "the value" : field.c_str()) << " " << reason.view());
  }

  template <class T>
  void vet_range(Real<T> value, const FieldPath& path, const Range& range) {
    if (!range.has_low && !range.has_high) return;
    const Text problem = range_problem(value, range);
    if (!problem.empty()) refuse(path, problem);
  }

  /// State may outgrow the `largest_size` of what went into it, but must still cube in float.
  template <class T>
  void vet_real(Real<T> value, const FieldPath& path, const Range& range) {
    if (!is_finite(value)) return refuse(path, "is not finite");
    if (abs(value) > 0x1p40) return refuse(path, "is too large: the limit is 2^40 either way");
    vet_range(value, path, range);
  }

  /// A rule may count on the ranges, so it is not asked after an error.
  template <class V>
  void vet_rules([[maybe_unused]] const V& value, [[maybe_unused]] const FieldPath& path) {
    if constexpr (has_rules<V>) {
      if (reader_.error()) return;
      const Validation error = value.broken_rule();
      if (error) refuse({&path, error->field.c_str()}, error->reason);
    }
  }

  bool expect(char tag, const FieldPath& path) {
    const auto found = static_cast<char>(reader_.word(1));
    const bool other_precision = (tag == 'f' && found == 'd') || (tag == 'd' && found == 'f');
    if (found != tag)
      refuse(path, other_precision ? "has the other precision" : "has another type");
    return !reader_.error();
  }

  std::size_t read_count(std::size_t capacity, const FieldPath& path) {
    const std::uint64_t count = reader_.word(4);
    if (count <= capacity) return static_cast<std::size_t>(count);
    refuse(path, Text("has ") << count << " items, and there is room for " << capacity);
    return 0;
  }

  std::size_t read_choice(const char* const* names, std::size_t count, const FieldPath& path) {
    const std::string_view name = reader_.name();
    for (std::size_t i = 0; i < count; ++i) {
      if (name == names[i]) return i;
    }
    refuse(path, "has a value that this library does not know");
    return 0;
  }

  /// A signed number with no stated limit may be a counter, which must leave room to count on, and
  /// to be multiplied by a tick rate.
  template <class Integer>
  void read_integer(Integer& value, const FieldPath& path, [[maybe_unused]] bool counts) {
    const std::uint64_t word = reader_.word(8);
    value = static_cast<Integer>(word);
    bool fits = word_of(value) == word;
    if constexpr (std::is_signed_v<Integer> && sizeof(Integer) >= 4) {
      constexpr Integer limit = Integer{1} << (sizeof(Integer) == 4 ? 30 : 52);
      fits &= !counts || (value >= -limit && value <= limit);
    }
    if (!fits) refuse(path, "is out of range");
  }

  template <class V>
  void read_struct(V& value, const FieldPath& path, const Range& range) {
    for (std::string_view name = reader_.name(); !name.empty(); name = reader_.name()) {
      bool known = false;
      for_each_field<V>(
          [&](const char* field, auto member, const FieldInfo& own = FieldInfo(nullptr)) {
            if (known || name != field) return;
            known = true;
            read(value.*member, {&path, field}, own.unit != nullptr ? own.range : range);
          });
      if (!known) refuse(path, Text("has no field '") << name << "': other or newer data");
    }
  }

  ByteReader& reader_;
  bool vetted_;
};

}  // namespace aimstep::detail
