// Structure-of-arrays storage, and the loop that runs a formula over it in lanes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <type_traits>

#include "aimstep/core/assert.hpp"
#include "aimstep/core/lanes.hpp"
#include "aimstep/core/vector.hpp"

namespace aimstep {

/// A vector per item, as three arrays of any alignment.
template <class T = float>
struct Vec3Columns {
  T* x = nullptr;
  T* y = nullptr;
  T* z = nullptr;
};

/// The items of a batch from `first` up to, but not including, `last`.
struct BatchRange {
  std::size_t first = 0;
  std::size_t last = 0;
};

namespace detail {

// Columns hold plain numbers, as a caller's arrays do, and those must not be read as Real<T>.
template <class L, class T>
AIMSTEP_INLINE Real<L> load_column(const T* column, std::size_t index) {
  static_assert(std::is_same_v<LaneScalar<L>, T> && sizeof(L) == lane_count<L> * sizeof(T));
  L lanes;
  std::memcpy(&lanes, column + index, sizeof lanes);
  return Real<L>::exactly(lanes);
}

template <class L, class T>
AIMSTEP_INLINE Vec3<L> load_column(const Vec3Columns<T>& columns, std::size_t index) {
  return {load_column<L>(columns.x, index), load_column<L>(columns.y, index),
          load_column<L>(columns.z, index)};
}

template <class L, class T>
AIMSTEP_INLINE void store_column(T* column, std::size_t index, Real<L> x) {
  const L lanes = x.raw();
  std::memcpy(column + index, &lanes, sizeof lanes);
}

template <class L, class T>
AIMSTEP_INLINE void store_column(const Vec3Columns<T>& columns, std::size_t index,
                                 const Vec3<L>& v) {
  store_column(columns.x, index, v.x);
  store_column(columns.y, index, v.y);
  store_column(columns.z, index, v.z);
}

/// Calls `finish(index, prepare(Identity<L>, index))` on each whole group of lanes, then the same
/// with T on each item left over. Nothing outside the range is read or written. A group is prepared
/// before the one ahead of it is finished, which hides the wait for divisions and square roots.
template <class L, class T, class Prepare, class Finish>
AIMSTEP_FLATTEN void for_each_lane_group(BatchRange range, const Prepare prepare,
                                         const Finish finish) {
  constexpr auto width = static_cast<std::size_t>(lane_count<L>);
  std::size_t index = range.first;
  if (range.last - index >= width) {
    auto prepared = prepare(Identity<L>{}, index);
    for (; range.last - index >= 2 * width; index += width) {
      auto next = prepare(Identity<L>{}, index + width);
      finish(Identity<L>{}, index, prepared);
      prepared = next;
    }
    finish(Identity<L>{}, index, prepared);
    index += width;
  }
  for (; index < range.last; ++index) finish(Identity<T>{}, index, prepare(Identity<T>{}, index));
}

/// Calls `f(range, key)` on each run of neighbours for which `key_of(index)` is the same.
template <class KeyOf, class F>
void for_each_run(std::size_t count, KeyOf key_of, F f) {
  for (BatchRange run; run.last < count; run.first = run.last) {
    const auto key = key_of(run.first);
    while (run.last < count && key_of(run.last) == key) ++run.last;
    f(run, key);
  }
}

/// Zeroes each component below `threshold`, so that none decays into a subnormal.
template <class L>
AIMSTEP_INLINE Vec3<L> come_to_rest(const Vec3<L>& v, RealArg<L> threshold) {
  return {select(abs(v.x) >= threshold, v.x, 0), select(abs(v.y) >= threshold, v.y, 0),
          select(abs(v.z) >= threshold, v.z, 0)};
}

/// Counts the columns that an item's fields take: all of them, or those ahead of `Member`.
template <class T, auto Member = nullptr>
struct ColumnCounter {
  std::size_t reals = 0;
  std::size_t integers = 0;
  bool found = false;

  template <class Field, class Item>
  constexpr void operator()(const char* /*name*/, Field Item::*member, FieldInfo /*info*/ = {}) {
    if constexpr (std::is_same_v<Field Item::*, decltype(Member)>) found |= member == Member;
    if (!found) count<Field>();
  }

  template <class Field>
  constexpr void count() {
    if constexpr (std::is_same_v<Field, std::uint32_t>) {
      ++integers;
    } else if constexpr (is_leaf<Field>) {
      static_assert(std::is_same_v<Field, Real<T>>, "a pool holds Real<T> and std::uint32_t");
      ++reals;
    } else if constexpr (is_fixed_array<Field>) {
      for (std::size_t i = 0; i < std::tuple_size_v<Field>; ++i)
        count<typename Field::value_type>();
    } else {
      Field::fields(*this);
    }
  }
};

template <class Item, class T, auto Member = nullptr>
constexpr ColumnCounter<T, Member> count_columns() {
  ColumnCounter<T, Member> counter;
  Item::fields(counter);
  return counter;
}

template <class F, class V, class... Others>
void zip_leaves(F& f, V& value, Others&... others);

template <std::size_t Index, class F, class V, class... Others>
void zip_elements(F& f, V& array, Others&... others) {
  if constexpr (Index < std::tuple_size_v<std::remove_const_t<V>>) {
    zip_leaves(f, array[Index], others[Index]...);
    zip_elements<Index + 1>(f, array, others...);
  }
}

/// Walks values of one type side by side. It has no loop, so that the optimiser can follow each
/// number by itself, and drop those that nothing uses.
template <class F, class V, class... Others>
void zip_leaves(F& f, V& value, Others&... others) {
  using Plain = std::remove_const_t<V>;
  if constexpr (is_leaf<Plain>) {
    f(value, others...);
  } else if constexpr (is_fixed_array<Plain>) {
    zip_elements<0>(f, value, others...);
  } else {
    for_each_field<Plain>([&](const char* /*name*/, auto member, const FieldInfo& = {}) {
      zip_leaves(f, value.*member, others.*member...);
    });
  }
}

}  // namespace detail

/// A list of up to Capacity items, oldest first, with one array for each of their numbers. A field
/// is a Real, a std::uint32_t, or a struct or array of them. Only live items are hashed, compared
/// or saved.
template <template <class> class ItemOf, class T, std::size_t Capacity>
class Pool {
 public:
  using Item = ItemOf<T>;

  static constexpr std::size_t capacity() { return Capacity; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }

  AIMSTEP_FLATTEN Item get(std::size_t index) const {
    Item item;
    const auto fill = [](auto cell, auto& leaf) { load(cell, leaf); };
    pair_cells(*this, index, fill, item);
    return item;
  }

  AIMSTEP_FLATTEN void set(std::size_t index, const Item& item) {
    const auto keep = [](auto& cell, auto leaf) { store(cell, leaf); };
    pair_cells(*this, index, keep, item);
  }

  /// Gives what `use(item)` gives, and keeps its changes to the item. Once optimised, it touches
  /// only the columns that `use` does.
  template <class Use>
  AIMSTEP_FLATTEN auto with_row(std::size_t index, Use&& use) {
    Row row{*this, index};
    return use(row.item);
  }

  /// False, and nothing is added, when the pool is full.
  [[nodiscard]] bool push_back(const Item& item) {
    if (full()) return false;
    set(size_++, item);
    return true;
  }

  void clear() { size_ = 0; }

  /// New items take their defaults.
  void resize(std::size_t count) {
    AIMSTEP_ASSERT(count <= Capacity);
    while (size_ < count && push_back(Item{})) {
    }
    if (count < size_) size_ = static_cast<std::uint32_t>(count);
  }

  /// Calls `ends(index)` once on each item, oldest first, and removes those for which it is true.
  /// It may change that item. The rest keep their order.
  template <class Predicate>
  void erase_if(Predicate ends) {
    std::size_t kept = 0;
    std::size_t first = 0;
    for (std::size_t index = 0; index < size_; ++index) {
      if (!ends(index)) continue;
      kept = move_down({first, index}, kept);
      first = index + 1;
    }
    size_ = static_cast<std::uint32_t>(move_down({first, size_}, kept));
  }

  /// For `copy_state`.
  friend void copy_items(Pool& to, const Pool& from) {
    to.size_ = from.size_;
    if (from.empty()) return;
    const auto copy = [&](auto& into, const auto& columns_of_from) {
      for (std::size_t i = 0; i < into.size(); ++i)
        std::copy_n(columns_of_from[i].begin(), from.size_, into[i].begin());
    };
    copy(to.reals_, from.reals_);
    copy(to.integers_, from.integers_);
  }

  /// One field of every item, as in `column<&Projectile<>::position>()`: a pointer to `size()`
  /// plain numbers, or Vec3Columns.
  template <auto Member>
  auto column() {
    return column_of<Member>(*this);
  }
  template <auto Member>
  auto column() const {
    return column_of<Member>(*this);
  }

 private:
  static constexpr auto columns = detail::count_columns<Item, T>();

  struct Row {
    Pool& pool;
    std::size_t index;
    const Item before = pool.get(index);
    Item item = before;

    ~Row() {
      const auto keep = [](auto& cell, auto now, auto was) {
        if (detail::word_of(now) != detail::word_of(was)) store(cell, now);
      };
      pair_cells(pool, index, keep, item, before);
    }
  };

  static void store(std::uint32_t& cell, std::uint32_t leaf) { cell = leaf; }
  static void store(T& cell, Real<T> leaf) { cell = leaf.raw(); }
  static void load(std::uint32_t cell, std::uint32_t& leaf) { leaf = cell; }
  static void load(T cell, Real<T>& leaf) { leaf = Real<T>::exactly(cell); }

  template <auto Member, class Self>
  static auto column_of(Self& self) {
    using Field = std::decay_t<decltype(Item{}.*Member)>;
    constexpr auto ahead = detail::count_columns<Item, T, Member>();
    if constexpr (std::is_integral_v<Field>) {
      return self.integers_[ahead.integers].data();
    } else if constexpr (is_real<Field>) {
      return self.reals_[ahead.reals].data();
    } else {
      static_assert(std::is_same_v<Field, Vec3<T>>, "read this field with get()");
      return Vec3Columns<std::conditional_t<std::is_const_v<Self>, const T, T>>{
          self.reals_[ahead.reals].data(), self.reals_[ahead.reals + 1].data(),
          self.reals_[ahead.reals + 2].data()};
    }
  }

  /// Calls `f(cell, leaves...)` on each number of the items, with its place in the columns.
  template <class Self, class F, class... Items>
  AIMSTEP_INLINE static void pair_cells(Self& self, std::size_t index, F f, Items&... items) {
    AIMSTEP_ASSERT(index < self.size_);
    std::size_t real = 0;
    std::size_t integer = 0;
    auto pair = [&](auto& leaf, auto&... others) {
      if constexpr (std::is_integral_v<std::decay_t<decltype(leaf)>>) {
        f(self.integers_[integer++][index], leaf, others...);
      } else {
        f(self.reals_[real++][index], leaf, others...);
      }
    };
    detail::zip_leaves(pair, items...);
  }

  /// Moves a run of items to start at `to`, and returns where it then ends.
  std::size_t move_down(BatchRange run, std::size_t to) {
    if (run.first != to && run.first != run.last) {
      const auto shift = [&](auto* cells) {
        std::copy(cells + run.first, cells + run.last, cells + to);
      };
      for (auto& cells : reals_) shift(cells.data());
      for (auto& cells : integers_) shift(cells.data());
    }
    return to + (run.last - run.first);
  }

  std::uint32_t size_ = 0;
  std::array<std::array<T, Capacity>, columns.reals> reals_{};
  std::array<std::array<std::uint32_t, Capacity>, columns.integers> integers_{};
};

}  // namespace aimstep
