// The keys of `[network]`. Use it through scenario.hpp.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "cli/scenario/keys.hpp"
#include "cli/scenario/scenario.hpp"

namespace aimstep::tool {

/// A `[[player]]` may have these under a `network` of its own.
inline constexpr std::array link_keys{"round_trip_ms", "jitter_ms",  "loss",
                                      "duplication",   "reordering", "outage"};

inline constexpr std::size_t most_outages = 64;

/// The value of a key in milliseconds, as seconds.
template <class T>
Real<T> seconds_or(const Setting& table, const char* name, Real<T> seconds, double most_ms) {
  if (table.find(name) == nullptr) return seconds;
  Real<T> given = number_or(table, name, 0, between(0, most_ms)) / 1000;
  admit(given);
  return given;
}

template <class T>
NetRules<T> read_net_rules(const Setting& keys, const Scenario<T>& scenario) {
  std::vector<std::string> known{"snapshot_rate", "max_rewind_ms", "interpolation_ms",
                                 "input_buffer", "timeout_s"};
  known.insert(known.begin(), link_keys.begin(), link_keys.end());
  allow(keys, known);
  if (!scenario.skeleton.empty())
    refuse(keys, "players over a network have no pose: leave out the skeleton");

  NetRules<T> rules;
  assign_fields(rules, keys);
  rules.max_rewind = seconds_or(keys, "max_rewind_ms", rules.max_rewind, 1000);
  rules.interpolation_delay = seconds_or(keys, "interpolation_ms", rules.interpolation_delay, 1000);
  rules.timeout = number_or(keys, "timeout_s", rules.timeout.raw(), between(0.1, 3600));
  refuse_if(keys, validate(rules));
  if (const Validation error = rules.misfit_at(scenario.config.tick_rate)) {
    const bool rewinds = error->field.view() == "max_rewind";
    refuse(keys, fmt::format("{} {}: lower it, or snapshot_rate",
                             rewinds ? "max_rewind_ms" : "interpolation_ms", error->reason.view()));
  }
  return rules;
}

/// `own` may be null.
template <class T>
ScenarioLink<T> read_link(const Setting& shared, const Setting* own, const Scenario<T>& scenario) {
  if (own != nullptr) allow(*own, {link_keys.begin(), link_keys.end()});
  ScenarioLink<T> link;
  LinkConfig<T>& config = link.config;
  for (const Setting* keys : {&shared, own}) {
    if (keys == nullptr) continue;
    config.delay = seconds_or(*keys, "round_trip_ms", 2 * config.delay, 2000) / 2;
    config.jitter = seconds_or(*keys, "jitter_ms", config.jitter, 1000);
    assign_fields(config, *keys);
    refuse_if(*keys, validate(config));
    for_one_or_each(keys->find("outage"), most_outages, [&](const Setting& outage) {
      allow(outage, {"from_s", "to_s"});
      const double from_s = number_or(outage, "from_s", 0, at_least(0));
      link.outages.push_back(
          {scenario.tick_at(from_s),
           scenario.tick_at(number_or(outage, "to_s", largest_size, above(from_s)))});
    });
  }
  return link;
}

}  // namespace aimstep::tool
