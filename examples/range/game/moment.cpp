#include "range/game/moment.hpp"

#include <algorithm>

#include "aimstep/core/hash.hpp"

namespace aimstep::range {
namespace {

void add_tracers(News& news, const FiringOutput<float>& firing) {
  if (firing.path != FiringPath::hitscan) return;
  for (const Pellet<float>& pellet : firing.pellets)
    news.tracers.push_back({firing.muzzle.shot.origin, pellet.end});
}

void add_hitboxes(std::vector<ZoneHitbox<float>>& list, const MatchBody<float>& body) {
  for (std::size_t i = 0; body.present && i < body.hitboxes.size(); ++i)
    list.push_back(body.hitbox_in_world(i));
}

bool is_own_hit(const Event<float>& event) {
  return event.kind == EventKind::hit && event.owner == own_id &&
         (event.layers & layer::target) != 0;
}

class MomentMaker {
 public:
  MomentMaker(const Moment& last, const World& world, const Outputs& out)
      : last_(last), world_(world), out_(out) {}

  Moment make(const News& news) && {
    next_.tick = match_.tick;
    next_.hash = state_hash(match_);
    next_.movers = world_.own_match().movers;
    add_self();
    if (world_.networked) {
      add_what_is_seen();
      count_traffic(news);
    } else {
      add_what_is_there();
    }
    add_the_fallen();
    add_flights(world_.own_match().shared);
    keep_score(news);
    for (std::size_t slot = own_slot + 1; slot < match_.players.size(); ++slot)
      add_hitboxes(next_.served_hitboxes, match_.players[slot].body);
    for (const MatchTarget<float>& target : match_.targets)
      add_hitboxes(next_.served_hitboxes, target.body);
    return std::move(next_);
  }

 private:
  /// A client is not told the health of others, or what a bot is up to. Here the server is at hand.
  void add_figure(EntityId id, Kit kit, std::uint64_t life, const Place& root,
                  const Quat<float>& aim) {
    const std::size_t slot = slot_of_player(id);
    Figure figure{id, kit, life, root.position};
    figure.health = health_left(match_, config_, id);
    figure.errand = world_.bots[slot].errand;
    if (kit == Kit::turret) {
      const BodyPoints<float>& mount =
          config_.kits[static_cast<std::size_t>(kit)].character.body.stand;
      figure.gun = {root.position + mount.shoulder, aim};
      figure.muzzle = figure.gun.position + aim * mount.muzzle;
    } else {
      const Puppet& puppet = world_.puppets[slot];
      const Point offset = id == own_id ? next_.display_offset : Point{};
      figure.feet += offset;
      for (const Place& joint : puppet.animator.pose)
        figure.joints.push_back(Place{figure.feet, root.rotation} * joint);
      figure.gun = {puppet.gun.position + offset, puppet.gun.rotation};
      figure.muzzle = puppet.muzzle + offset;
    }
    next_.figures.push_back(std::move(figure));
  }

  void add_figure(const MatchPlayer<float>& player, const CharacterOutput<float>& out) {
    add_figure(player.character.id, Kit{player.body.kind}, player.character.seed,
               {out.walk.position, yaw_rotation(out.posture.facing.yaw)},
               yaw_pitch_rotation(out.yaw, out.pitch));
  }

  void add_self() {
    const MatchPlayerOutput<float>& self =
        world_.networked ? out_.client.self : out_.server.match.players[own_slot];
    next_.own = self.stepped ? self.character : last_.own;
    next_.slot = last_.slot;
    next_.reticle = last_.reticle;
    if (!self.stepped) return;

    const MatchPlayer<float>& player = world_.own_match().players[own_slot];
    const CharacterState<float>& state = player.character;
    const Interactable<float>* used =
        world_.own_match().shared.interactables.find(next_.own.interaction.object);
    next_.slot = state.firing.slot;
    next_.left_shoulder = state.left_shoulder;
    next_.awaits_new_press =
        next_.own.interaction.in_use && state.interaction.confirm_held && !used->step_running;
    next_.reticle.record(next_.own.reticle, next_.own.target.weapon, {last_.tick, tick_rate});
    if (world_.networked) {
      next_.display_offset = out_.client.display_offset;
      next_.display_turn = out_.client.display_turn;
    }
    add_figure(player, next_.own);
    if (world_.networked)
      next_.figures[0].health = health_left(out_.client.health, config_.kits[0].health);
  }

  void add_prop(EntityId id, std::uint8_t kind, const Point& position) {
    next_.props.push_back({id, PropKind{kind}, position, health_left(match_, config_, id)});
  }

  void add_what_is_there() {
    for (std::size_t slot = own_slot + 1; slot < match_.players.size(); ++slot) {
      const MatchPlayerOutput<float>& out = out_.server.match.players[slot];
      if (out.stepped) add_figure(match_.players[slot], out.character);
    }
    for (std::size_t slot = 0; slot < match_.targets.size(); ++slot) {
      const MatchBody<float>& body = match_.targets[slot].body;
      if (body.present) add_prop(target_id(slot), body.kind, body.position);
    }
  }

  void add_what_is_seen() {
    const Scene scene(world_.site->level, next_.movers);
    for (const SeenBody<float>& seen : out_.client.others) {
      add_hitboxes(next_.seen_hitboxes, body_of(seen, config_, scene));
      if (seen.id >= target_id(0)) {
        add_prop(seen.id, seen.kind, seen.position);
      } else {
        add_figure(seen.id, Kit{seen.kind}, seen.life,
                   {seen.position, yaw_rotation(seen.posture.facing)},
                   yaw_pitch_rotation(seen.yaw, seen.posture.pitch));
      }
    }
  }

  /// They lie where they were until they are back, or have left the match.
  void add_the_fallen() {
    std::vector<Figure>& figures = next_.figures;
    for (const Figure& before : last_.figures) {
      const std::size_t slot = slot_of_player(before.id);
      const auto is_it = [&](const Figure& other) { return other.id == before.id; };
      if (std::any_of(figures.begin(), figures.end(), is_it)) continue;
      if (slot >= match_.players.size() || !match_.players[slot].joined) continue;
      Figure figure = before;
      figure.health = 0;
      figure.death_tick = figure.death_tick.value_or(last_.tick);
      const auto place = figure.id == own_id ? figures.begin() : figures.end();
      figures.insert(place, std::move(figure));
    }
  }

  void add_flights(const Match::Shared& shared) {
    for (std::size_t i = 0; i < shared.projectiles.size(); ++i) {
      const Projectile<float> round = shared.projectiles.get(i);
      next_.projectiles.push_back({round.previous, round.position});
    }
    for (const Missile<float>& missile : shared.missiles.missiles)
      next_.missiles.push_back({missile.previous_position, missile.position});
    for (const TravellingArc<float>& arc : shared.arcs.arcs)
      next_.arcs.push_back({arc.leg.origin, arc.head()});
    for (std::size_t i = 0; i < shared.spray.size(); ++i) {
      const SprayParticle<float> flame = shared.spray.get(i);
      next_.flames.push_back({flame.position, flame.velocity, flame.age, flame.life});
    }
  }

  void keep_score(const News& news) {
    Score& score = next_.score = last_.score;
    for (const Event<float>& event : news.events) {
      score.count(event, next_.own.muzzle.origin, last_.tick);
      if (event.kind != EventKind::interaction ||
          InteractionChange{event.detail} != InteractionChange::succeeded ||
          world_.site->look_of(event.entity) != Look::terminal) {
        continue;
      }
      score = {};
      score.since = last_.tick;
    }
    for (const MatchEvent<float>& event : news.verdicts) score.count(event, last_.tick);
  }

  void count_traffic(const News& news) {
    NetTally& tally = next_.tally = last_.tally;
    tally.corrections += out_.client.corrected ? 1 : 0;
    for (const Event<float>& event : news.events) tally.hits_seen += is_own_hit(event) ? 1 : 0;
    out_.server.match.for_each_event(
        [&](const Event<float>& event) { tally.hits_served += is_own_hit(event) ? 1 : 0; });
    next_.bytes_up = world_.up.bytes;
    next_.bytes_down = world_.down.bytes;
    next_.rewind = world_.server.seats[own_slot].rewind;
  }

  const Moment& last_;
  const World& world_;
  const Outputs& out_;
  const Match& match_ = world_.match();
  const MatchConfig<float, Size>& config_ = world_.config.match;
  Moment next_;
};

}  // namespace

News news_of(const World& world, const Outputs& out) {
  News news;
  if (!world.networked) {
    const MatchOutput<float, Size>& played = out.server.match;
    played.for_each_event([&](const Event<float>& event) { news.events.push_back(event); });
    news.verdicts.assign(played.events.begin(), played.events.end());
    for (const MatchPlayerOutput<float>& player : played.players)
      add_tracers(news, player.character.firing);
    return news;
  }

  news.events.assign(out.client.events.begin(), out.client.events.end());
  news.verdicts.assign(out.client.confirmed.begin(), out.client.confirmed.end());
  if (out.client.ticks > 0) add_tracers(news, out.client.self.character.firing);
  // Of another's shot, a client knows only where it left and which way.
  const Scene scene(world.site->level, world.client.match.movers);
  for (const Event<float>& event : news.events) {
    if (event.kind != EventKind::shot || event.owner == own_id) continue;
    const Point end = event.position + event.direction * 100;
    const Number clear = scene.sweep({event.position, end}).fraction;
    news.tracers.push_back({event.position, lerp(event.position, end, clear)});
  }
  return news;
}

Moment moment_after(const Moment& last, const World& world, const Outputs& out, const News& news) {
  return MomentMaker(last, world, out).make(news);
}

}  // namespace aimstep::range
