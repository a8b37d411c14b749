// A finished match in a few lines, for a person.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "cli/match/match_runner.hpp"
#include "cli/scenario/summary.hpp"
#include "cli/text_table.hpp"

namespace aimstep::tool {

template <class T>
std::string summarise_standings(const MatchRunner<T>& runner, const Outcome& outcome) {
  const Scenario<T>& scenario = runner.stage().scenario;
  const auto number = [](std::int64_t value) { return std::to_string(value); };
  const auto health = [&](const Standing& one) { return one.health ? number(*one.health) : "-"; };
  const auto death = [&](const Standing& one) {
    return one.death_tick ? fmt::format("died at {:.2f} s", scenario.seconds(*one.death_tick + 1))
                          : std::string();
  };
  TextRows players{{"player", "team", "weapon", "shots", "hits", "dealt", "health"}};
  for (std::size_t i = 0; i < outcome.players.size(); ++i) {
    const Standing& one = outcome.players[i];
    const ScenarioPlayer<T>& scripted = scenario.match->players[i];
    const bool is_absent = runner.players()[i].id == no_entity;
    players.push_back({one.name, number(scripted.entry.place.team),
                       io::printable(scripted.names.weapons[runner.moment_of(i).slot]),
                       number(one.shots), number(one.hits), number(one.damage_dealt), health(one),
                       is_absent && !one.death_tick ? "not in the match" : death(one)});
  }
  TextRows targets{{"target", "hits", "health"}};
  for (const Standing& one : outcome.targets) {
    targets.push_back({one.name, number(one.hits), health(one), death(one)});
  }
  return text_table(players, "<><>>>><") + (targets.size() > 1 ? text_table(targets, "<>><") : "");
}

inline std::string summarise_network(const Outcome& outcome) {
  if (!outcome.network) return "";
  TextRows rows{{"client", "corrections", "hits seen", "confirmed", "missed commands",
                 "capped rewinds", "B/s up", "B/s down"}};
  for (const NetStanding& one : *outcome.network) {
    rows.push_back({one.name, std::to_string(one.corrections), std::to_string(one.hits_predicted),
                    std::to_string(one.hits_confirmed), std::to_string(one.missed_commands),
                    std::to_string(one.limited_rewinds), fmt::format("{:.0f}", one.up_bytes_per_s),
                    fmt::format("{:.0f}", one.down_bytes_per_s), one.timed_out ? "timed out" : ""});
  }
  return text_table(rows, "<>>>>>>><");
}

template <class T>
std::string summarise(const MatchRunner<T>& runner) {
  const Outcome outcome = runner.outcome();
  Tally all = runner.unowned();
  for (const PlayerLog<T>& log : runner.players()) {
    for (const auto& [what, count] : log.tally.events) all.events[what] += count;
  }
  std::map<MatchEventKind, std::vector<std::string>> by_kind;
  for (const auto& [what, count] : runner.events()) {
    const bool has_source =
        what.second != DamageSource::game && what.first != MatchEventKind::explosion;
    by_kind[what.first].push_back(has_source ? fmt::format("{} {}", count, name_of(what.second))
                                             : std::to_string(count));
  }
  std::string events = summarise_events(all);
  for (const auto& [kind, counts] : by_kind) {
    events += summary_line(name_of(kind), fmt::format("{}", fmt::join(counts, ", ")));
  }
  const Scenario<T>& scenario = runner.stage().scenario;
  return summary_heading(scenario) + summarise_standings(runner, outcome) +
         summarise_network(outcome) +
         summary_ending(scenario, runner.faults(), outcome.hash, events);
}

}  // namespace aimstep::tool
