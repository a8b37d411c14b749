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
    pair_cells(*this, index, item, [](auto& leaf, auto cell) {
      if constexpr (std::is_integral_v<decltype(cell)>) {
        leaf = cell;
      } else {
        leaf = Real<T>::exactly(cell);
      }
    });
    return item;
  }

  AIMSTEP_FLATTEN void set(std::size_t index, const Item& item) {
    pair_cells(*this, index, item, [](auto leaf, auto& cell) { store(leaf, cell); });
  }

  /// Gives what `use(item)` gives, and keeps its changes to the item. Once optimised, it touches
  /// only the columns that `use` does.
  template <class Use>
  AIMSTEP_FLATTEN AIMSTEP_INLINE auto with_row(std::size_t index, Use&& use) {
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

    AIMSTEP_FLATTEN ~Row() {
      std::array<std::uint64_t, columns.reals + columns.integers> words{};
      std::size_t cell = 0;
      auto keep = [&](auto leaf) { words[cell++] = detail::word_of(leaf); };
      detail::for_each_leaf(before, keep);
      cell = 0;
      pair_cells(pool, index, item, [&](auto leaf, auto& place) {
        if (detail::word_of(leaf) != words[cell++]) store(leaf, place);
      });
    }
  };

  static void store(std::uint32_t leaf, std::uint32_t& cell) { cell = leaf; }
  static void store(Real<T> leaf, T& cell) { cell = leaf.raw(); }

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

  /// Calls `f(leaf, cell)` on each number of `item` with its place in the columns.
  template <class Self, class ItemType, class F>
  AIMSTEP_INLINE static void pair_cells(Self& self, std::size_t index, ItemType& item, F f) {
    AIMSTEP_ASSERT(index < self.size_);
    std::size_t real = 0;
    std::size_t integer = 0;
    auto pair = [&](auto& leaf) {
      if constexpr (std::is_integral_v<std::decay_t<decltype(leaf)>>) {
        f(leaf, self.integers_[integer++][index]);
      } else {
        f(leaf, self.reals_[real++][index]);
      }
    };
    detail::for_each_leaf(item, pair);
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
