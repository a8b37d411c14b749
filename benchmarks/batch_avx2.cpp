#include "batch_kernels.hpp"

namespace aimstep::bench {

void fly_avx2(const BallisticColumns<float>& columns, std::size_t count, float dt) {
  step_batch(columns, {0, count}, dt);
}

void drift_avx2(const SprayColumns<float>& columns, std::size_t count, float dt) {
  SprayConfig<float> config;
  __asm__("" : "+m"(config));  // a game's numbers come from a file, so none may be folded
  step_batch(columns, {0, count}, config, dt);
}

void load_and_store_avx2(const BallisticColumns<float>& columns, std::size_t count, float /*dt*/) {
  using Eight [[gnu::vector_size(32), gnu::aligned(4)]] = float;
  const auto load = [](const float* cells) {
    [[maybe_unused]] const Eight loaded = *reinterpret_cast<const volatile Eight*>(cells);
  };
  const auto load_and_store = [](float* cells) {
    *reinterpret_cast<volatile Eight*>(cells) = *reinterpret_cast<const volatile Eight*>(cells);
  };
  const auto [position, velocity, mass, drag, gravity_scale] = columns;
  for (std::size_t i = 0; i + 8 <= count; i += 8) {
    load(mass + i);
    load(drag + i);
    load(gravity_scale + i);
    load_and_store(position.x + i);
    load_and_store(position.y + i);
    load_and_store(position.z + i);
    load_and_store(velocity.x + i);
    load_and_store(velocity.y + i);
    load_and_store(velocity.z + i);
  }
}

}  // namespace aimstep::bench
