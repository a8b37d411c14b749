// Succeeds where a leg's compiler, standard library, runner and instruction set are all present.
#include <string>

int main() {
#if defined(__AVX2__)
  if (!__builtin_cpu_supports("avx2")) return 1;
#endif
  return std::stoi("0");
}
