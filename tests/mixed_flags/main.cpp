#include <cstdint>
#include <iostream>

std::uint64_t volley_sse2();
std::uint64_t volley_avx2();

int main() {
  if (!__builtin_cpu_supports("avx2")) {
    std::cout << "skipped: needs a processor with AVX2\n";
    return 0;
  }
  const std::uint64_t narrow = volley_sse2();
  const std::uint64_t wide = volley_avx2();
  std::cout << std::hex << "SSE2 " << narrow << ", AVX2 " << wide << "\n";
  return narrow == wide ? 0 : 1;
}
