// A field or a whole value without its type, for work that is not done on every tick: validating,
// saving, loading and finding by name. That code is then compiled once, not once for each struct.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <utility>

#include "aimstep/core/detail/call_ref.hpp"
#include "aimstep/core/fields.hpp"

namespace aimstep::detail {

class FieldNode;

using NodeVisit = CallRef<void(const FieldNode&)>;
/// The info is null for a field that states none.
using MemberVisit = CallRef<void(const char*, const FieldNode&, const FieldInfo*)>;

enum class ItemUse : std::uint8_t { read, change, blank };

/// What a node needs to know of its type. A function that the kind lacks is null.
struct FieldLayout {
  FieldKind kind = FieldKind::group;
  std::size_t bytes = 0;
  bool is_signed = false;
  const char* const* names = nullptr;  ///< of a choice's or a flag's values, or a group's fields
  std::size_t name_count = 0;
  std::size_t capacity = 0;
  std::size_t (*size)(const void*) = nullptr;
  void (*resize)(void*, std::size_t) = nullptr;
  void (*with_item)(void*, std::size_t, ItemUse, const NodeVisit&) = nullptr;
  void (*members)(void*, bool, const MemberVisit&) = nullptr;
  Validation (*broken_rule)(const void*) = nullptr;
};

template <class V>
constexpr FieldLayout make_layout();

template <class V>
inline constexpr FieldLayout layout_of = make_layout<V>();

/// Like a pointer, it does not own its value. One that was made from a const value only reads.
class FieldNode {
 public:
  FieldNode(void* address, const FieldLayout& layout, bool writable)
      : address_(address), layout_(&layout), writable_(writable) {}

  template <class V>
  static FieldNode of(V& value) {
    using Plain = std::remove_const_t<V>;
    return {const_cast<Plain*>(&value), layout_of<Plain>, !std::is_const_v<V>};
  }

  const FieldLayout& layout() const { return *layout_; }
  FieldKind kind() const { return layout_->kind; }
  bool is_real() const { return kind() == FieldKind::float32 || kind() == FieldKind::float64; }
  bool has_items() const { return kind() == FieldKind::list || kind() == FieldKind::array; }
  bool is_leaf() const { return !has_items() && kind() != FieldKind::group; }

  /// Of a leaf, as `word_of` gives it.
  std::uint64_t word() const {
    std::uint64_t word = 0;
    with_width([&](auto bits) {
      std::memcpy(&bits, address_, sizeof bits);
      const std::uint64_t sign = layout_->is_signed ? std::uint64_t{1} << (8 * sizeof bits - 1) : 0;
      word = (bits ^ sign) - sign;
    });
    return word;
  }

  /// As a cast would: a word that does not fit reads back as another.
  void set_word(std::uint64_t word) const {
    with_width([&](auto bits) {
      bits = static_cast<decltype(bits)>(kind() == FieldKind::flag && word > 1 ? 1 : word);
      std::memcpy(address_, &bits, sizeof bits);
    });
  }

  /// Gives `use(number)`: a Real of the leaf's own precision, or a double for any other leaf.
  template <class Use>
  auto with_number(const Use& use) const {
    if (kind() == FieldKind::float32) return use(*static_cast<const Real<float>*>(address_));
    if (kind() == FieldKind::float64) return use(*static_cast<const Real<double>*>(address_));
    return use(layout_->is_signed ? Real<double>(static_cast<std::int64_t>(word()))
                                  : Real<double>(word()));
  }

  /// Of a choice or a flag.
  bool has_known_value() const { return word() < layout_->name_count; }
  const char* value_name() const {
    return has_known_value() ? layout_->names[static_cast<std::size_t>(word())] : "unknown";
  }

  std::size_t size() const {
    return kind() == FieldKind::list ? layout_->size(address_) : layout_->capacity;
  }
  void resize(std::size_t count) const { layout_->resize(address_, count); }

  template <class Visit>
  void with_item(std::size_t index, const Visit& visit) const {
    layout_->with_item(address_, index, writable_ ? ItemUse::change : ItemUse::read,
                       NodeVisit(&visit));
  }

  /// Shows `visit` an item as a list would add it.
  template <class Visit>
  void with_blank_item(const Visit& visit) const {
    layout_->with_item(address_, 0, ItemUse::blank, NodeVisit(&visit));
  }

  /// Calls `visit(name, member, info)` on each field of a group.
  template <class Visit>
  void for_each_member(const Visit& visit) const {
    layout_->members(address_, writable_, MemberVisit(&visit));
  }

  /// What `part` is of `whole`, but of this. It is a member, or an item of an array.
  FieldNode counterpart(const FieldNode& part, const FieldNode& whole) const {
    const auto offset = static_cast<char*>(part.address_) - static_cast<char*>(whole.address_);
    return {static_cast<char*>(address_) + offset, *part.layout_, writable_};
  }

  Validation broken_rule() const {
    return layout_->broken_rule != nullptr ? layout_->broken_rule(address_) : Validation();
  }

 private:
  template <class Use>
  void with_width(const Use& use) const {
    if (layout_->bytes == 1) return use(std::uint8_t{});
    if (layout_->bytes == 2) return use(std::uint16_t{});
    if (layout_->bytes == 4) return use(std::uint32_t{});
    use(std::uint64_t{});
  }

  void* address_;
  const FieldLayout* layout_;
  bool writable_;
};

template <class S>
struct FieldNameCollector {
  std::array<const char*, field_count<S>()> names{};
  std::size_t count = 0;

  template <class Member>
  constexpr void operator()(const char* name, Member /*member*/, FieldInfo /*info*/ = {}) {
    names[count++] = name;
  }
};

template <class V>
constexpr auto collect_names() {
  if constexpr (std::is_enum_v<V>) {
    return enum_names(V{});
  } else if constexpr (std::is_same_v<V, bool>) {
    return std::array{"false", "true"};
  } else if constexpr (has_fields<V> && !is_list<V>) {
    FieldNameCollector<V> collector;
    V::fields(collector);
    return collector.names;
  } else {
    return std::array<const char*, 0>{};
  }
}

template <class V>
inline constexpr auto names_in = collect_names<V>();

template <class V, class = void>
inline constexpr bool has_rules = false;
template <class V>
inline constexpr bool has_rules<V, std::void_t<decltype(&V::broken_rule)>> = true;

/// Shows each member of an S to a visitor that does not know its type.
template <class S>
struct MemberShower {
  S& owner;
  bool writable;
  const MemberVisit& visit;

  template <class V, class Base>
  void operator()(const char* name, V Base::*member, const FieldInfo& info = {nullptr}) const {
    show(name, &(owner.*member), layout_of<V>, info);
  }

  void show(const char* name, void* address, const FieldLayout& layout,
            const FieldInfo& info) const {
    visit(name, {address, layout, writable}, info.unit != nullptr ? &info : nullptr);
  }
};

template <class S>
void show_members(void* owner, bool writable, const MemberVisit& visit) {
  for_each_field<S>(MemberShower<S>{*static_cast<S*>(owner), writable, visit});
}

template <class List>
void with_list_item(void* erased, std::size_t index, ItemUse use, const NodeVisit& visit) {
  List& list = *static_cast<List*>(erased);
  const auto show = [&](auto& item) { visit(FieldNode::of(item)); };
  if (use == ItemUse::read) return with_item(std::as_const(list), index, show);
  if (use == ItemUse::change) return with_item(list, index, show);
  const typename List::Item blank{};
  show(blank);
}

template <class V>
constexpr FieldLayout make_layout() {
  FieldLayout layout;
  layout.bytes = sizeof(V);
  layout.name_count = names_in<V>.size();
  if constexpr (!names_in<V>.empty()) layout.names = names_in<V>.data();
  if constexpr (is_real<V>) {
    layout.kind = std::is_same_v<V, Real<float>> ? FieldKind::float32 : FieldKind::float64;
  } else if constexpr (std::is_enum_v<V>) {
    layout.kind = FieldKind::choice;
    layout.is_signed = std::is_signed_v<std::underlying_type_t<V>>;
  } else if constexpr (std::is_integral_v<V>) {
    layout.kind = std::is_same_v<V, bool> ? FieldKind::flag : FieldKind::whole;
    layout.is_signed = std::is_signed_v<V>;
  } else if constexpr (is_fixed_array<V>) {
    layout.kind = FieldKind::array;
    layout.capacity = std::tuple_size_v<V>;
    layout.with_item = [](void* array, std::size_t index, ItemUse use, const NodeVisit& visit) {
      visit({static_cast<V*>(array)->data() + index, layout_of<typename V::value_type>,
             use == ItemUse::change});
    };
  } else if constexpr (is_list<V>) {
    layout.kind = FieldKind::list;
    layout.capacity = V::capacity();
    layout.size = [](const void* list) -> std::size_t {
      return static_cast<const V*>(list)->size();
    };
    layout.resize = [](void* list, std::size_t count) { static_cast<V*>(list)->resize(count); };
    layout.with_item = with_list_item<V>;
  } else {
    layout.members = show_members<V>;
  }
  if constexpr (has_rules<V>) {
    layout.broken_rule = [](const void* owner) -> Validation {
      return static_cast<const V*>(owner)->broken_rule();
    };
  }
  return layout;
}

/// As `visit_fields`: calls `visit(path, node, info)` on `node` and all that is in it.
template <class Visit>
void visit_nodes(const FieldNode& node, const Visit& visit, const FieldPath& path = {},
                 const FieldInfo& info = {}) {
  visit(path, node, info);
  if (node.has_items()) {
    for (std::size_t i = 0; i < node.size(); ++i) {
      node.with_item(i, [&](const FieldNode& item) {
        visit_nodes(item, visit, {&path, nullptr, i}, info);
      });
    }
  } else if (!node.is_leaf()) {
    node.for_each_member([&](const char* name, const FieldNode& member, const FieldInfo* own) {
      visit_nodes(member, visit, {&path, name}, own != nullptr ? *own : info);
    });
  }
}

using DifferenceVisit = CallRef<void(const FieldPath&, const FieldNode&, const FieldNode&)>;

/// True if two values of one type differ in any bit. `found(path, left, right)` then gets the first
/// leaves that do, or the lists' sizes.
inline bool nodes_differ(const FieldNode& a, const FieldNode& b,
                         const DifferenceVisit* found = nullptr, const FieldPath& path = {}) {
  bool differ = false;
  if (a.is_leaf()) {
    differ = a.word() != b.word();
    if (differ && found != nullptr) (*found)(path, a, b);
  } else if (a.has_items()) {
    const std::array<std::size_t, 2> sizes{a.size(), b.size()};
    differ = nodes_differ(FieldNode::of(sizes[0]), FieldNode::of(sizes[1]), found, {&path, "size"});
    for (std::size_t i = 0; i < sizes[0] && !differ; ++i) {
      a.with_item(i, [&](const FieldNode& left) {
        b.with_item(i, [&](const FieldNode& right) {
          differ = nodes_differ(left, right, found, {&path, nullptr, i});
        });
      });
    }
  } else {
    a.for_each_member([&](const char* name, const FieldNode& member, const FieldInfo* /*own*/) {
      differ = differ || nodes_differ(member, b.counterpart(member, a), found, {&path, name});
    });
  }
  return differ;
}

}  // namespace aimstep::detail
