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
#include <optional>
#include <string_view>

#include "aimstep/core/validate.hpp"
#include "aimstep/replay/detail/bytes.hpp"

namespace aimstep::detail {

inline char node_tag(const FieldNode& node) {
  if (node.is_real()) return node.kind() == FieldKind::float32 ? 'f' : 'd';
  if (node.is_leaf()) return node.kind() == FieldKind::choice ? 'e' : 'i';
  return node.has_items() ? '[' : '{';
}

inline std::size_t stored_width(const FieldNode& leaf) {
  return leaf.is_real() ? leaf.layout().bytes : 8;
}

using MaybeNode = std::optional<FieldNode>;

inline bool encode_node(Bytes& bytes, const FieldNode& value, const MaybeNode& base,
                        const MaybeNode& fresh) {
  const auto part_of = [&](const MaybeNode& whole, const FieldNode& part) {
    return whole ? MaybeNode(whole->counterpart(part, value)) : std::nullopt;
  };
  put_word(bytes, static_cast<std::uint8_t>(node_tag(value)), 1);
  if (value.is_leaf()) {
    if (value.kind() == FieldKind::choice) {
      put_name(bytes, value.value_name());
    } else {
      put_word(bytes, value.word(), stored_width(value));
    }
    return !base || value.word() != base->word();
  }
  if (value.has_items()) {
    const bool listed = value.kind() == FieldKind::list;
    put_word(bytes, value.size(), 4);
    for (std::size_t i = 0; i < value.size(); ++i) {
      value.with_item(i, [&](const FieldNode& item) {
        const auto over = [&](const MaybeNode& start) { encode_node(bytes, item, {}, start); };
        if (listed && fresh) return value.with_blank_item(over);
        over(part_of(fresh, item));
      });
    }
    return !listed || !base || value.size() + base->size() > 0;
  }
  bool differs = !base;
  value.for_each_member([&](const char* name, const FieldNode& member, const FieldInfo* info) {
    const bool added = info != nullptr && info->simulation_version > 1;
    if (added && fresh && !nodes_differ(member, *part_of(fresh, member))) return;
    const std::size_t before = bytes.size();
    put_name(bytes, name);
    if (encode_node(bytes, member, part_of(base, member), part_of(fresh, member))) {
      differs = true;
    } else {
      bytes.resize(before);
    }
  });
  put_name(bytes, "");
  return differs;
}

/// Leaves out the fields that equal those of `base`, if there is one. False if all of them do.
/// Given the `fresh` value that a reader starts from, it leaves out the added fields that equal it.
template <class V>
bool encode(Bytes& bytes, const V& value, const V* base = nullptr, const V* fresh = nullptr) {
  const auto node_of = [](const V* maybe) {
    return maybe != nullptr ? MaybeNode(FieldNode::of(*maybe)) : std::nullopt;
  };
  return encode_node(bytes, FieldNode::of(value), node_of(base), node_of(fresh));
}

/// Reads nodes over existing values: a field that is not there is left as it is.
class Decoder {
 public:
  /// Steps trust state and configuration, so those are `vetted`: numbers must be finite and in
  /// their ranges, and structs must keep their rules. Steps check input and a scene's answers
  /// themselves.
  explicit Decoder(ByteReader& reader, bool vetted = true) : reader_(reader), vetted_(vetted) {}

  template <class V>
  void read(V& value) {
    read_node(FieldNode::of(value), {}, {});
  }

 private:
  void read_node(const FieldNode& node, const FieldPath& path, const Range& range) {
    if (!expect(node_tag(node), path)) return;
    if (node.kind() == FieldKind::choice) {
      node.set_word(read_choice(node.layout(), path));
    } else if (node.is_leaf()) {
      read_number(node, path, range);
    } else if (node.has_items()) {
      const std::size_t count = read_count(node.layout().capacity, path);
      if (node.kind() == FieldKind::list) {
        node.resize(0);
        node.resize(count);
      }
      for (std::size_t i = 0; i < count; ++i)
        node.with_item(i, [&](const FieldNode& item) {
          read_node(item, {&path, nullptr, i}, range);
        });
    } else {
      read_struct(node, path, range);
    }
  }

  void refuse(const FieldPath& path, const Text& reason) {
    const Text field = path.text();
    reader_.fail(Text(field.empty() ? "the value" : field.c_str()) << " " << reason.view());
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

  std::size_t read_choice(const FieldLayout& choice, const FieldPath& path) {
    const std::string_view name = reader_.name();
    for (std::size_t i = 0; i < choice.name_count; ++i) {
      if (name == choice.names[i]) return i;
    }
    refuse(path, "has a value that this library does not know");
    return 0;
  }

  void read_number(const FieldNode& leaf, const FieldPath& path, const Range& range) {
    const std::uint64_t word = reader_.word(stored_width(leaf));
    leaf.set_word(word);
    if (leaf.word() != word) return refuse(path, "is out of range");
    if (!vetted_) return;
    const Text problem = stored_leaf_problem(leaf, range);
    if (!problem.empty()) refuse(path, problem);
  }

  /// A rule may count on the ranges, so it is not asked after an error.
  void read_struct(const FieldNode& node, const FieldPath& path, const Range& range) {
    for (std::string_view name = reader_.name(); !name.empty(); name = reader_.name()) {
      bool known = false;
      node.for_each_member([&](const char* field, const FieldNode& member, const FieldInfo* own) {
        if (known || name != field) return;
        known = true;
        read_node(member, {&path, field}, own != nullptr ? own->range : range);
      });
      if (!known) refuse(path, Text("has no field '") << name << "': other or newer data");
    }
    if (!vetted_ || reader_.error()) return;
    if (const Validation error = node.broken_rule())
      refuse({&path, error->field.c_str()}, error->reason);
  }

  ByteReader& reader_;
  bool vetted_;
};

}  // namespace aimstep::detail
