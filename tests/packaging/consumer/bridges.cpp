// Compiles and links only if the two bridge targets bring their libraries with them.
#include <string>

#include "aimstep/interop/eigen.hpp"
#include "aimstep/interop/fmt.hpp"

std::string describe(const Eigen::Vector3f& position) {
  const aimstep::Vec3<float> ours = position;
  return fmt::format("{}", ours);
}
