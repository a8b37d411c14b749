// Batches of projectiles and of spray, with no scene and no removal on either side.
#include <algorithm>
#include <array>
#include <cstring>
#include <map>
#include <memory>
#include <stdexcept>
#include <vector>

#include "aimstep/core/random.hpp"
#include "batch_kernels.hpp"
#include "harness.hpp"

namespace aimstep::bench {
namespace {

constexpr std::size_t crowd_of_items = 100'000;
constexpr std::size_t flood_of_items = 1'000'000;
constexpr std::int64_t batch_passes = 8;  // few enough that most particles stay within their life
constexpr float step_at_120_hz = 1.0F / 120;
constexpr float step_at_90_hz = 1.0F / 90;

float drawn_between(Random& random, float low, float high) {
  return low + (high - low) * draw(random).raw();
}

glm::vec3 drawn_vector(Random& random, float extent) {
  return glm::vec3{drawn_between(random, -extent, extent), drawn_between(random, -extent, extent),
                   drawn_between(random, -extent, extent)};
}

void draw_item(Random& random, PlainProjectile& shot) {
  shot = {drawn_vector(random, 100), drawn_vector(random, 500), drawn_between(random, 0.004F, 0.1F),
          drawn_between(random, 4e-6F, 1e-4F), drawn_between(random, 0.5F, 2)};
}

void draw_item(Random& random, PlainParticle& particle) {
  const float life = drawn_between(random, 0.5F, 1);
  particle = {drawn_vector(random, 100), drawn_vector(random, 20),
              drawn_between(random, 0, 0.9F * life), life};
}

/// The same seeded items in both layouts. Every repetition starts from them afresh.
template <class Item>
class Population {
 public:
  static Population& of(std::size_t count) {
    static std::map<std::size_t, Population> made;
    return made.try_emplace(count, count).first->second;
  }

  explicit Population(std::size_t count) : start_(count), start_columns_(count * width) {
    Random random{1};
    for (std::size_t i = 0; i < count; ++i) {
      draw_item(random, start_[i]);
      const auto numbers = numbers_of(start_[i]);
      for (std::size_t j = 0; j < width; ++j) start_columns_[j * count + i] = numbers[j];
    }
  }

  Item* fresh_structs() {
    structs_ = start_;
    return structs_.data();
  }

  auto fresh_columns() {
    const std::size_t count = start_.size();
    storage_.resize(start_columns_.size() + 16);
    void* aligned = storage_.data();
    std::size_t room = storage_.size() * sizeof(float);
    cells_ = static_cast<float*>(std::align(64, count * sizeof(Item), aligned, room));
    std::copy(start_columns_.begin(), start_columns_.end(), cells_);

    const auto at = [&](std::size_t column) { return cells_ + column * count; };
    const Vec3Columns<float> position{at(0), at(1), at(2)};
    const Vec3Columns<float> velocity{at(3), at(4), at(5)};
    if constexpr (std::is_same_v<Item, PlainProjectile>) {
      return BallisticColumns<float>{position, velocity, at(6), at(7), at(8)};
    } else {
      return SprayColumns<float>{position, velocity, at(6), at(7)};
    }
  }

  /// Whether the two layouts now hold the same numbers, rounding aside.
  bool layouts_agree() const {
    for (std::size_t i = 0; i < structs_.size(); ++i) {
      const auto numbers = numbers_of(structs_[i]);
      for (std::size_t j = 0; j < width; ++j) {
        if (!(std::abs(numbers[j] - cells_[j * structs_.size() + i]) < 1e-3F)) return false;
      }
    }
    return true;
  }

 private:
  static constexpr std::size_t width = sizeof(Item) / sizeof(float);

  static std::array<float, width> numbers_of(const Item& item) {
    std::array<float, width> numbers{};
    std::memcpy(numbers.data(), &item, sizeof item);
    return numbers;
  }

  std::vector<Item> start_;
  std::vector<float> start_columns_;
  std::vector<Item> structs_;
  std::vector<float> storage_;
  float* cells_ = nullptr;
};

/// Times `pass(items, count, dt)`, giving it whichever layout it takes.
template <class Item, class Items>
Timing batch_timing(const char* name, void (*pass)(Items, std::size_t, float), std::size_t count,
                    float dt, const char* skip = nullptr) {
  const auto body = [=](benchmark::State& state) {
    const auto items = [&] {
      if constexpr (std::is_pointer_v<Items>) {
        return Population<Item>::of(count).fresh_structs();
      } else {
        return Population<Item>::of(count).fresh_columns();
      }
    }();
    pass(items, count, dt);  // warms the caches
    for ([[maybe_unused]] auto each : state) {
      pass(items, count, dt);
      benchmark::ClobberMemory();
    }
  };
  return {name, static_cast<double>(count), body, skip, batch_passes};
}

/// A baseline that computed something else would make its ratio meaningless.
template <class Item, class Ours>
void require_same_result(const Timing& baseline, void (*plain)(Item*, std::size_t, float),
                         Ours ours, float dt) {
  constexpr std::size_t count = 1000;
  Population<Item> population(count);
  plain(population.fresh_structs(), count, dt);
  ours(population.fresh_columns(), count, dt);
  if (!population.layouts_agree()) {
    throw std::runtime_error(baseline.name + " does not compute what the library does");
  }
}

void fly_structs(PlainProjectile* shots, std::size_t count, float dt) {
  for (std::size_t i = 0; i < count; ++i) fly_plain(shots[i], dt);
}

void fly_default_lanes(const BallisticColumns<float>& columns, std::size_t count, float dt) {
  step_batch(columns, {0, count}, dt);
}

void drift_structs(PlainParticle* particles, std::size_t count, float dt) {
  for (std::size_t i = 0; i < count; ++i) {
    drift_plain(particles[i], dt, [dt](float base) { return std::pow(base, 60 * dt); });
  }
}

void drift_structs_by_root(PlainParticle* particles, std::size_t count, float dt) {
  for (std::size_t i = 0; i < count; ++i) {
    drift_plain(particles[i], dt, [](float base) { return std::sqrt(base); });
  }
}

void drift_default_lanes(const SprayColumns<float>& columns, std::size_t count, float dt) {
  step_batch(columns, {0, count}, {}, dt);
}

const Suite ballistics_suite([](Figures& figures) {
  const auto timing = [](const char* name, auto pass, const char* skip = nullptr,
                         std::size_t count = crowd_of_items) {
    return batch_timing<PlainProjectile>(name, pass, count, step_at_120_hz, skip);
  };
  const char* skip = skip_without_avx2();
  const Timing ours = timing("fly_avx2", fly_avx2, skip);
  const Timing plain = timing("fly_o2", fly_structs);
  require_same_result(plain, fly_structs, fly_default_lanes, step_at_120_hz);

  figures.add_ratio(
      {"ballistics_vs_o2", "100,000 projectiles, AVX2: speed over glm at -O2", no_less_than(6)},
      plain, ours);
  figures.add_ratio(
      {"ballistics_vs_fast_math", "the same, over -O3 -march=native -ffast-math", no_less_than(4)},
      timing("fly_fast_math", fly_structs_fast_math, skip), ours);
  figures.add_ratio({"ballistics_vs_fast_math_columns", "the same, with that baseline on columns"},
                    timing("fly_fast_math_columns", fly_columns_fast_math, skip), ours);
  figures.add_ratio({"ballistics_of_limit", "1,000,000: time over only loading and storing them",
                     no_more_than(1.5)},
                    timing("fly_million", fly_avx2, skip, flood_of_items),
                    timing("load_and_store_million", load_and_store_avx2, skip, flood_of_items));
  figures.add_ratio({"ballistics_default_vs_o2", "100,000, SSE2 or NEON: speed over glm at -O2"},
                    plain, timing("fly_default", fly_default_lanes));
});

const Suite spray_suite([](Figures& figures) {
  const auto timing = [](const char* name, auto pass, float dt, const char* skip = nullptr) {
    return batch_timing<PlainParticle>(name, pass, crowd_of_items, dt, skip);
  };
  const char* skip = skip_without_avx2();
  const Timing plain = timing("drift_o2", drift_structs, step_at_90_hz);
  const Timing plain_120 = timing("drift_120hz_o2", drift_structs, step_at_120_hz);
  const Timing ours_120 = timing("drift_120hz_avx2", drift_avx2, step_at_120_hz, skip);
  require_same_result(plain, drift_structs, drift_default_lanes, step_at_90_hz);

  figures.add_ratio(
      {"spray_vs_o2", "100,000 particles at 90 Hz, AVX2: speed over glm at -O2", no_less_than(3)},
      plain, timing("drift_avx2", drift_avx2, step_at_90_hz, skip));
  figures.add_ratio({"spray_120hz_vs_o2", "the same at 120 Hz, where our power is a square root",
                     no_less_than(10)},
                    plain_120, ours_120);
  figures.add_ratio({"spray_120hz_vs_o2_sqrt", "the same, with a square root in the baseline too"},
                    timing("drift_root_o2", drift_structs_by_root, step_at_120_hz), ours_120);
  figures.add_ratio({"spray_120hz_default_vs_o2", "120 Hz, SSE2 or NEON: speed over glm at -O2"},
                    plain_120, timing("drift_120hz_default", drift_default_lanes, step_at_120_hz));
});

}  // namespace
}  // namespace aimstep::bench
