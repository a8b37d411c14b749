// Recognises the roles of joints from the names that common tools give them.
#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <string_view>

#include "aimstep/body/skeleton_roles.hpp"
#include "aimstep/core/text.hpp"

namespace aimstep::detail {

/// In lower case, and with only letters and digits. A rig is read by one naming as a whole, since a
/// word such as "shoulder" does not mean the same joint to everyone.
inline std::array<SkeletonRoles, 4> known_namings() {
  const SkeletonRoles mixamo{{"spine", "spine1", "spine2", "spine3", "spine4"},
                             "neck",
                             "head",
                             {"leftshoulder", "leftarm", "leftforearm", "lefthand"},
                             {"rightshoulder", "rightarm", "rightforearm", "righthand"},
                             "leftfoot",
                             "rightfoot"};
  const SkeletonRoles unreal{{"spine01", "spine02", "spine03", "spine04", "spine05"},
                             "neck01",
                             "head",
                             {"claviclel", "upperarml", "lowerarml", "handl"},
                             {"clavicler", "upperarmr", "lowerarmr", "handr"},
                             "footl",
                             "footr"};
  const SkeletonRoles godot_and_vrm{
      {"spine", "chest", "upperchest"},
      "neck",
      "head",
      {"leftshoulder", "leftupperarm", "leftlowerarm", "lefthand"},
      {"rightshoulder", "rightupperarm", "rightlowerarm", "righthand"},
      "leftfoot",
      "rightfoot"};
  const SkeletonRoles vroid{{"cspine", "cchest", "cupperchest"},
                            "cneck",
                            "chead",
                            {"lshoulder", "lupperarm", "llowerarm", "lhand"},
                            {"rshoulder", "rupperarm", "rlowerarm", "rhand"},
                            "lfoot",
                            "rfoot"};
  return {mixamo, unreal, godot_and_vrm, vroid};
}

/// Every role but the spine.
template <class Roles>
auto single_roles(Roles& roles) {
  auto& left = roles.left_arm;
  auto& right = roles.right_arm;
  return std::array{&roles.neck,  &roles.head, &left.clavicle,   &left.shoulder,
                    &left.elbow,  &left.hand,  &right.clavicle,  &right.shoulder,
                    &right.elbow, &right.hand, &roles.left_foot, &roles.right_foot};
}

/// What `name` has before its last `word`, whatever the letter case and the separators. If it is
/// `numbered`, it ends in `_` and digits after that, as some converters make all names do.
inline std::optional<std::string_view> prefix_of(std::string_view name, std::string_view word,
                                                 bool numbered) {
  if (numbered) {
    const std::size_t last = name.find_last_not_of("0123456789");
    if (last == std::string_view::npos || name[last] != '_') return std::nullopt;
    name = name.substr(0, last);
  }
  while (!word.empty() && !name.empty()) {
    char letter = name.back();
    name.remove_suffix(1);
    if (letter == '_' || letter == '.' || letter == ' ' || letter == '-') continue;
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
    if (letter != word.back()) return std::nullopt;
    word.remove_suffix(1);
  }
  return word.empty() ? std::optional(name) : std::nullopt;
}

/// Finds the naming and the prefix that explain the most joints. With one prefix for them all,
/// `ik_foot_l` is not taken for a foot.
template <class Name>
class RoleFinder {
 public:
  /// A joint is recognised by its label, and then called by its name.
  RoleFinder(const Name* labels, const Name* names, std::size_t count)
      : labels_(labels), names_(names), count_(count) {}

  SkeletonRoles find() {
    for (const bool numbered : {false, true}) {
      for (const SkeletonRoles& naming : known_namings()) {
        try_prefixes(naming, naming.left_arm.shoulder, numbered);
        try_prefixes(naming, naming.right_arm.elbow, numbered);
      }
    }
    return best_;
  }

 private:
  /// `telltale` is a word that no other naming has.
  void try_prefixes(const SkeletonRoles& naming, std::string_view telltale, bool numbered) {
    int tries_left = 16;  // so that the time is linear in the joints
    for (std::size_t i = 0; i < count_ && tries_left > 0; ++i) {
      if (const auto prefix = prefix_of(labels_[i], telltale, numbered)) {
        try_prefix(naming, *prefix, numbered);
        --tries_left;
      }
    }
  }

  void try_prefix(const SkeletonRoles& naming, std::string_view prefix, bool numbered) {
    int score = 0;
    const auto joint_for = [&](std::string_view word) -> std::string_view {
      for (std::size_t i = 0; i < count_; ++i) {
        if (prefix_of(labels_[i], word, numbered) != prefix) continue;
        ++score;
        return names_[i];
      }
      return {};
    };
    SkeletonRoles roles = naming;
    for (std::string_view* role : single_roles(roles)) *role = joint_for(*role);
    roles.spine.clear();
    for (const std::string_view word : naming.spine) {
      const std::string_view name = joint_for(word);
      if (!name.empty()) (void)roles.spine.push_back(name);
    }
    if (score <= best_score_) return;
    best_ = roles;
    best_score_ = score;
  }

  const Name* labels_;
  const Name* names_;
  std::size_t count_;
  SkeletonRoles best_;
  int best_score_ = 0;
};

/// `given`, with what it leaves empty recognised from `labels`.
template <class Name>
SkeletonRoles completed_roles(const SkeletonRoles& given, const Name* labels, const Name* names,
                              std::size_t count) {
  SkeletonRoles roles = RoleFinder<Name>(labels, names, count).find();
  if (!given.spine.empty()) roles.spine = given.spine;
  if (!given.left_arm.shoulder.empty()) roles.left_arm.clavicle = {};
  if (!given.right_arm.shoulder.empty()) roles.right_arm.clavicle = {};
  const auto from = single_roles(given);
  const auto to = single_roles(roles);
  for (std::size_t i = 0; i < from.size(); ++i) {
    if (!from[i]->empty()) *to[i] = *from[i];
  }
  return roles;
}

/// Names the roles that have no joint, and says what to do. Empty if there are none.
inline Text missing_roles(const SkeletonRoles& roles) {
  Text list;
  const auto add = [&](bool missing, const char* side, const char* part) {
    if (missing) list << (list.empty() ? "" : ", ") << side << part;
  };
  const auto add_arm = [&](const char* side, const ArmRoles& arm) {
    if (int{arm.shoulder.empty()} + int{arm.elbow.empty()} + int{arm.hand.empty()} > 1) {
      return add(true, side, "arm");
    }
    add(arm.shoulder.empty(), side, "shoulder");
    add(arm.elbow.empty(), side, "elbow");
    add(arm.hand.empty(), side, "hand");
  };
  add(roles.spine.empty(), "", "spine");
  add(roles.neck.empty(), "", "neck");
  add(roles.head.empty(), "", "head");
  add_arm("left ", roles.left_arm);
  add_arm("right ", roles.right_arm);
  add(roles.left_foot.empty(), "left ", "foot");
  add(roles.right_foot.empty(), "right ", "foot");
  if (list.empty()) return list;
  return Text(list.view().find(',') == std::string_view::npos ? "missing role " : "missing roles ")
         << list.view() << ": give the joints' names, or use Mixamo, Unreal, Godot or VRM naming";
}

}  // namespace aimstep::detail
