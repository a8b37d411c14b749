// The only file that compiles the match's step.
#include "range/game/world.hpp"

#include <algorithm>

#include "aimstep/net/client.hpp"
#include "aimstep/net/server.hpp"
#include "range/game/fittings.hpp"

namespace aimstep::range {
namespace {

constexpr std::uint64_t own_peer = 1;

bool plays_as(const MatchPlayer<float>& player, Kit kit) {
  return player.joined && Kit{player.body.kind} == kit;
}

}  // namespace

World::World(const Site& where, const Station& start, bool over_network)
    : site(&where), networked(over_network) {
  config.match = untuned_match();
  config.level = where.level.hash();
  Match& played = server.match;
  played.seed = 1;
  furnish(played, where);
  for (const Station& point : where.return_points)
    (void)played.spawn_points.push_back(point.place(own_team));
  for (const Station& post : where.bot_posts)
    (void)played.spawn_points.push_back(post.place(foes_team));
  join(played, config.match, {start.place(own_team)});

  up.random = make_stream(1, Stream::visual);
  down.random = make_stream(2, Stream::visual);
  if (networked) connect(client, 1);
}

void World::run(const Command& command, Outputs& out, Recorder<Match>& recorder) {
  obey(command);
  Input input;
  input.players[own_slot] = input_of(command.player);
  tend_fittings(server.match, *site, input);
  drive_foes(command.foes, input);
  if (networked) {
    run_over_network(command, input, out, recorder);
  } else {
    run_directly(input, out, recorder);
  }
}

/// Both ends share `config`, so tuning reaches them at once. Commands that are on their way were
/// predicted with the old numbers, and may be corrected.
void World::obey(const Command& command) {
  if (tuning_ != command.tuning) {
    tuning_ = command.tuning;
    config.match.kits[static_cast<std::size_t>(Kit::player)].character = tuning_->character;
    config.match.spray = tuning_->spray;
  }
  config.net.max_rewind = command.connection.compensated ? 1 : 0;
  muster(Kit::bot, command.foes.bots, site->bot_posts.data());
  muster(Kit::turret, command.foes.turret ? 1 : 0, &site->turret_post);
  if (command.destination)
    respawn(server.match, config.match, own_slot, command.destination->place(own_team));
}

void World::muster(Kit kit, std::size_t wanted, const Station* posts) {
  Match& played = server.match;
  std::size_t count = 0;
  for (std::size_t slot = 0; slot < played.players.size(); ++slot) {
    if (plays_as(played.players[slot], kit) && ++count > wanted) leave(played, slot);
  }
  for (; count < wanted; ++count)
    join(played, config.match, {posts[count].place(foes_team), static_cast<std::uint8_t>(kit)});
}

void World::drive_foes(const Foes& foes, Input& input) {
  const Match& played = server.match;
  const MatchBody<float>& own = played.players[own_slot].body;
  const bool fights = foes.hostile && own.present && site->is_in_arena(own.position);
  const Scene scene(site->level, played.movers);
  for (std::size_t slot = 0; slot < played.players.size(); ++slot) {
    const MatchPlayer<float>& player = played.players[slot];
    CharacterInput<float>& given = input.players[slot];
    if (plays_as(player, Kit::bot) && player.body.present) {
      given = drive(bots[slot], player, fights ? &own : nullptr, *site, scene, played.tick);
    } else if (plays_as(player, Kit::turret)) {
      given.holster = !fights;
      given.modifiers.spread_scale = 25;
    }
  }
}

void World::run_directly(Input& input, Outputs& out, Recorder<Match>& recorder) {
  Match& played = server.match;
  move_fittings(played, *site, input.orders);
  const auto source = [&](std::size_t slot, const CharacterOutput<float>& so_far, Tick tick) {
    puppets[slot].belong_to(played.players[slot].character.seed);
    return puppets[slot].animator.animate(so_far, tick);
  };
  std::array<Place, Size::players * humanoid_joint_count> solved;
  recorder.step(played, config.match, input, Scene(site->level, played.movers), out.server.match,
                Posing{&soldier_skeleton(), source, solved.data()});

  for (std::size_t slot = 0; slot < out.server.match.players.size(); ++slot) {
    const CharacterOutput<float>& character = out.server.match.players[slot].character;
    if (!character.posed) continue;
    std::copy_n(&solved[slot * humanoid_joint_count], humanoid_joint_count,
                puppets[slot].animator.pose.begin());
    puppets[slot].take_gun(character);
  }
}

void World::run_over_network(const Command& command, const Input& input, Outputs& out,
                             Recorder<Match>& recorder) {
  const Tick tick = next_tick(server.match, config.match);
  const auto world = [&](const Match& any, Orders& orders) {
    move_fittings(any, *site, orders);
    return Scene(site->level, any.movers);
  };

  step(down, tick,
       [&](const NetPacket& packet) { receive(client, config, packet.data(), packet.size()); });
  out.client.self = predicted_;
  step(client, config, input_of(command.player), world, out.client);
  predicted_ = out.client.self;
  send(up, command.connection.link, out.client.packet, tick);

  step(up, tick, [&](const NetPacket& packet) {
    if (receive(server, config, own_peer, packet.data(), packet.size()) == PacketFate::asks_to_join)
      seat(server, {own_id, own_slot});
  });
  step(server, config, input, world, out.server, recorder);
  for (const NetPacket& packet : out.server.packets)
    send(down, command.connection.link, packet, tick);

  if (client.status == ClientStatus::playing) pose_what_is_seen(out.client);
}

void World::pose_what_is_seen(const ClientOutput<float, Size>& seen) {
  const Tick tick = next_tick(server.match, config.match);
  const Scene scene(site->level, client.match.movers);
  if (seen.self.stepped) {
    const CharacterState<float>& own = client.match.players[own_slot].character;
    const CharacterOutput<float>& out = seen.self.character;
    puppets[own_slot].belong_to(own.seed);
    puppets[own_slot].follow(out, own.firing.slot, out.aim.ready || own.hip_ticks > 0,
                             tuning_->character, scene, tick);
  }
  for (const SeenBody<float>& other : seen.others) {
    if (other.id >= target_id(0) || Kit{other.kind} != Kit::bot) continue;
    Puppet& puppet = puppets[slot_of_player(other.id)];
    puppet.belong_to(other.life);
    puppet.follow(other, config.match.kits[other.kind].character, scene, tick);
  }
}

}  // namespace aimstep::range
