#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

thread_local int aimstep::test::allocations = 0;

// These replace the whole test program's. The array forms call them.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++aimstep::test::allocations;
  return std::malloc(size == 0 ? 1 : size);
}

void* operator new(std::size_t size) {
  void* memory = operator new(size, std::nothrow);
  if (memory == nullptr) throw std::bad_alloc();
  return memory;
}

// Inlined, g++ would take the free for a mismatch with new.
[[gnu::noinline]] void operator delete(void* memory) noexcept {
  std::free(memory);
}
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
