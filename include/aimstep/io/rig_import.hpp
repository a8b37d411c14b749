// What the skeleton readers are told, and what they give.
#pragma once

#include <string>
#include <vector>

#include "aimstep/body/skeleton.hpp"

namespace aimstep::io {

struct RigImport {
  Real<double> scale = 0;  ///< metres in one of the file's units; 0 works it out from the height
  int skin = -1;           ///< of a glTF with several bodies; -1 takes the first that has all roles

  template <class F>
  static constexpr void fields(F&& f) {
    f("scale", &RigImport::scale, {"m", Evidence::ours, between(0, 1e6)});
    f("skin", &RigImport::skin, {"", Evidence::ours, at_least(-1)});
  }
};

/// From a file's frame to component space, for the poses of its animation too.
template <class T = float>
struct RigConversion {
  bool mirrored = false;  ///< X is negated first, and with it each joint's own X axis
  Real<T> scale = 1;
  Transform<T> place{};  ///< comes last

  Transform<T> operator()(Transform<T> joint) const {
    if (mirrored) {
      const Quat<T>& q = joint.rotation;
      joint = {{-joint.position.x, joint.position.y, joint.position.z}, {q.x, -q.y, -q.z, q.w}};
    }
    return place * Transform<T>{joint.position * scale, joint.rotation};
  }
};

/// A skeleton from a table or a model.
template <class T = float>
struct TableSkeleton {
  std::vector<std::string> names;  ///< of the joints, which a Skeleton does not keep
  Skeleton<T> skeleton;
  RigConversion<T> conversion{};
  std::vector<std::string> notes{};  ///< what was converted, added or left out, for the user
  std::vector<int> nodes{};          ///< each joint's node in a glTF; -1 for one that was added
};

}  // namespace aimstep::io
