// Saving and restoring a state, without the spare room of its pools and lists.
#pragma once

#include <cstddef>
#include <type_traits>

#include "aimstep/core/bounded_array.hpp"
#include "aimstep/core/pool.hpp"

namespace aimstep {

template <class V>
void copy_state(V& to, const V& from);

namespace detail {

/// Up to this size, looking for spare room costs more than copying it.
inline constexpr std::size_t small_state_size = 4096;

template <class V>
void copy_large(V& to, const V& from) {
  if constexpr (std::is_aggregate_v<V> && has_fields<V>) {
    for_each_field<V>([&](const char* /*name*/, auto member, const FieldInfo& /*info*/ = {}) {
      copy_state(to.*member, from.*member);
    });
  } else {
    to = from;
  }
}

template <class Item, std::size_t Capacity>
void copy_large(BoundedArray<Item, Capacity>& to, const BoundedArray<Item, Capacity>& from) {
  to.resize(from.size());
  for (std::size_t i = 0; i < from.size(); ++i) copy_state(to[i], from[i]);
}

template <template <class> class ItemOf, class T, std::size_t Capacity>
void copy_large(Pool<ItemOf, T, Capacity>& to, const Pool<ItemOf, T, Capacity>& from) {
  copy_items(to, from);
}

}  // namespace detail

/// As `to = from`, at the cost of what is live. Of a large struct it copies what `fields` lists.
template <class V>
void copy_state(V& to, const V& from) {
  if constexpr (sizeof(V) <= detail::small_state_size) {
    to = from;
  } else {
    if (&to != &from) detail::copy_large(to, from);
  }
}

}  // namespace aimstep
