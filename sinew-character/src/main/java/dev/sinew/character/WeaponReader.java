package dev.sinew.character;

import dev.sinew.core.snapshot.ClipTable;
import dev.sinew.core.support.Json;
import dev.sinew.rewind.hitbox.Body;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.weapon.Hitscan;
import dev.sinew.rewind.weapon.Melee;
import dev.sinew.rewind.weapon.Projectile;
import dev.sinew.rewind.weapon.Weapon;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Reads one member of a character file's "weapons". */
final class WeaponReader {
    private static final List<String> SHARED_KEYS = List.of("kind", "rate", "burst", "origin", "cone", "blockedBy");

    private WeaponReader() {}

    static Weapon read(Json json, Body body, HitboxReader reader) {
        Weapon.Kind kind =
                switch (json.need("kind").oneOf("kind of weapon", List.of("hitscan", "projectile", "melee"))) {
                    case "hitscan" -> hitscan(allowing(json, "range", "radius", "pellets", "spread", "pierces"));
                    case "projectile" -> projectile(allowing(json, "range", "radius", "speed", "gravity", "pierces"));
                    default -> melee(allowing(json, "shapes", "windows"), body, reader);
                };
        Weapon plain = Weapon.of(json.name(), kind, positive(json.need("rate")));
        List<String> groups =
                body.hitboxes().stream().map(Hitbox::group).distinct().toList();
        return new Weapon(
                plain.name(),
                kind,
                plain.rate(),
                json.find("burst").map(burst -> count(burst, 1, 64)).orElse(plain.burst()),
                size(json.get("origin"), plain.origin()),
                json.find("cone").map(cone -> radians(cone, 180)).orElse(plain.cone()),
                json.find("blockedBy")
                        .map(blockers -> blockers.items().stream()
                                .map(group -> group(group, groups))
                                .toList())
                        .orElse(plain.blockedBy()));
    }

    private static Json allowing(Json json, String... keys) {
        return json.allowing(
                Stream.concat(SHARED_KEYS.stream(), Stream.of(keys)).toArray(String[]::new));
    }

    /** A group may be one that only other characters have. One of this character's is taken in any letter case. */
    private static String group(Json group, List<String> own) {
        return own.stream().filter(group.text()::equalsIgnoreCase).findFirst().orElse(group.text());
    }

    private static Hitscan hitscan(Json json) {
        return new Hitscan(
                positive(json.need("range")),
                size(json.get("radius"), 0),
                json.find("pellets").map(pellets -> count(pellets, 1, 64)).orElse(1),
                json.find("spread").map(spread -> radians(spread, 90)).orElse(0.0),
                json.get("pierces").count(0));
    }

    private static Projectile projectile(Json json) {
        return new Projectile(
                positive(json.need("range")),
                size(json.get("radius"), 0),
                positive(json.need("speed")),
                size(json.get("gravity"), 0),
                json.get("pierces").count(0));
    }

    private static Melee melee(Json json, Body body, HitboxReader reader) {
        Json shapes = json.need("shapes");
        Json windows = json.need("windows");
        if (shapes.items().isEmpty() || windows.items().isEmpty()) {
            throw (shapes.items().isEmpty() ? shapes : windows)
                    .mistake("a melee weapon needs at least one shape and one window");
        }
        List<Json> items = shapes.items();
        List<Hitbox> blades = IntStream.range(0, items.size())
                .mapToObj(i -> reader.blade(json.name() + " " + (i + 1), items.get(i)))
                .toList();
        List<Melee.Window> open = windows.items().stream()
                .map(window -> window(window, body.animations().table()))
                .toList();
        return shapes.blaming(() -> Melee.of(body, blades, open));
    }

    private static Melee.Window window(Json window, ClipTable clips) {
        window.allowing("clip", "from", "to");
        List<String> names = IntStream.range(0, clips.size())
                .mapToObj(id -> clips.entry(id).name())
                .toList();
        String clip = names.get(window.need("clip").index("clip", names));
        return window.blaming(() -> Melee.Window.of(
                clips, clip, window.need("from").decimal(), window.need("to").decimal()));
    }

    private static double positive(Json number) {
        if (!(number.decimal() > 0)) {
            throw number.mistake("a weapon's " + number.name() + " must be above 0");
        }
        return number.decimal();
    }

    private static double size(Json number, double fallback) {
        if (number.decimal(fallback) < 0) {
            throw number.mistake("a weapon's " + number.name() + " cannot be below 0");
        }
        return number.decimal(fallback);
    }

    private static int count(Json number, int least, int most) {
        if (number.count() < least || number.count() > most) {
            throw number.mistake("a weapon's " + number.name() + " must be from " + least + " to " + most);
        }
        return number.count();
    }

    private static double radians(Json degrees, int most) {
        if (degrees.decimal() < 0 || degrees.decimal() > most) {
            throw degrees.mistake("a weapon's " + degrees.name() + " must be from 0 to " + most + " degrees");
        }
        return degrees.decimal() / 180 * Math.PI;
    }
}
