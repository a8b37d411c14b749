#include "aimstep/core/random.hpp"

#include <random>
#include <set>

#include "support/catch.hpp"

namespace aimstep::test::randomness {

/// Pearson's r, for numbers that are uniform on [0, 1].
template <class NextPair>
double correlation(int count, NextPair next) {
  double sum = 0;
  for (int i = 0; i < count; ++i) {
    const auto [a, b] = next(static_cast<std::uint64_t>(i));
    sum += (double{a} - 0.5) * (double{b} - 0.5);
  }
  return 12 * sum / count;
}

TEST_BOTH("the generator is Knuth's 64-bit one, with its high word rounded to float", "[core]") {
  std::linear_congruential_engine<std::uint64_t, 6364136223846793005U, 1442695040888963407U, 0>
      reference(42);  // NOLINT(cert-msc32-c,cert-msc51-cpp): the point is the known sequence
  Random random{42};
  for (int i = 0; i < 100; ++i) {
    const std::uint64_t state = reference();
    CHECK(draw<TestType>(random) == std::ldexp(static_cast<float>(state >> 32U), -32));
    CHECK(random.state == state);
  }
}

TEST_BOTH("a draw can be exactly 1", "[core]") {
  Random random{0x66F78D1121535015};
  CHECK(draw<TestType>(random) == 1);
}

TEST_CASE("jumping ahead equals drawing, and wraps at the period", "[core]") {
  Random drawn{7};
  for (std::uint64_t count = 0; count < 300; ++count) {
    Random jumped{7};
    jump_ahead(jumped, count);
    REQUIRE(jumped.state == drawn.state);
    draw(drawn);
  }
  jump_ahead(drawn, 0 - std::uint64_t{300});
  CHECK(drawn.state == 7);
}

TEST_CASE("streams of neighbouring seeds, kinds and indices are distinct", "[core]") {
  std::set<std::uint64_t> states;
  const std::size_t kinds = enum_names(Stream{}).size();
  for (std::uint64_t seed = 0; seed < 20; ++seed) {
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      for (std::uint64_t index = 0; index < 20; ++index) {
        states.insert(make_stream(seed, static_cast<Stream>(kind), index).state);
      }
    }
  }
  CHECK(states.size() == 400 * kinds);
}

TEST_CASE("streams are uncorrelated, where seed + i would not be", "[core]") {
  constexpr int count = 10000;
  const double noise = 4 / std::sqrt(count);
  const auto first_draws = [](Random a, Random b) { return std::pair(draw(a), draw(b)); };
  const auto across = [&](auto first, auto second) {
    return std::abs(
        correlation(count, [&](std::uint64_t i) { return first_draws(first(i), second(i)); }));
  };
  const auto spread = [](std::uint64_t i) { return make_stream(i, Stream::spread); };
  CHECK(across(spread, [](auto i) { return make_stream(i, Stream::recoil); }) < noise);
  CHECK(across(spread, [](auto i) { return make_stream(i + 1, Stream::spread); }) < noise);
  CHECK(across(spread, [](auto i) { return make_stream(i, Stream::spread, 1); }) < noise);
  CHECK(across([](auto i) { return Random{i}; }, [](auto i) { return Random{i + 1}; }) > 5 * noise);

  Random a = make_stream(1, Stream::sway);
  Random b = make_stream(1, Stream::spray);
  CHECK(std::abs(correlation(count, [&](auto) { return std::pair(draw(a), draw(b)); })) < noise);
}

}  // namespace aimstep::test::randomness
