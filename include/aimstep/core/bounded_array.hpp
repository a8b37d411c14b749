#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <new>
#include <type_traits>

#include "aimstep/core/assert.hpp"

namespace aimstep {

/// A list of up to Capacity trivially copyable items, stored in place. An empty one costs nothing
/// to construct, and only live items are hashed, compared or saved.
template <class ItemType, std::size_t Capacity>
class BoundedArray {
  static_assert(std::is_trivially_copyable_v<ItemType>);

 public:
  using Item = ItemType;

  // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would zero the spare storage
  BoundedArray() {}

  BoundedArray(std::initializer_list<Item> items) {
    AIMSTEP_ASSERT(items.size() <= Capacity);
    for (const Item& item : items) (void)push_back(item);
  }

  static constexpr std::size_t capacity() { return Capacity; }
  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  bool full() const { return size_ == Capacity; }

  Item* begin() { return storage_.items; }
  Item* end() { return begin() + size_; }
  const Item* begin() const { return storage_.items; }
  const Item* end() const { return begin() + size_; }

  Item& operator[](std::size_t index) {
    AIMSTEP_ASSERT(index < size_);
    return begin()[index];
  }
  const Item& operator[](std::size_t index) const {
    AIMSTEP_ASSERT(index < size_);
    return begin()[index];
  }
  Item& back() { return (*this)[size() - 1]; }
  const Item& back() const { return (*this)[size() - 1]; }

  /// False, and nothing is added, when the list is full.
  [[nodiscard]] bool push_back(const Item& item) {
    if (full()) return false;
    ::new (static_cast<void*>(end())) Item(item);
    ++size_;
    return true;
  }

  /// Keeps the order of the rest.
  void erase(std::size_t index) {
    AIMSTEP_ASSERT(index < size_);
    for (std::size_t i = index; i + 1 < size_; ++i) (*this)[i] = (*this)[i + 1];
    resize(size() - 1);
  }

  void clear() { size_ = 0; }

  /// New items take their defaults.
  void resize(std::size_t count) {
    AIMSTEP_ASSERT(count <= Capacity);
    if (count > Capacity) count = Capacity;
    for (std::size_t i = size_; i < count; ++i) ::new (static_cast<void*>(begin() + i)) Item{};
    size_ = static_cast<std::uint32_t>(count);
  }

  const Item& get(std::size_t index) const { return (*this)[index]; }
  void set(std::size_t index, const Item& item) { (*this)[index] = item; }

 private:
  union Storage {
    // NOLINTNEXTLINE(modernize-use-equals-default): a defaulted one would be deleted
    Storage() {}
    Item items[Capacity > 0 ? Capacity : 1];  // a std::array would be slower to compile
  };

  std::uint32_t size_ = 0;
  Storage storage_;
};

}  // namespace aimstep
