package dev.sinew.rewind.history;

import dev.sinew.rewind.hitbox.CharacterState;
import dev.sinew.rewind.hitbox.Hitbox;
import java.util.List;
import java.util.function.Predicate;

/**
 * What a query can touch. It passes through all the rest. A client and its server must use the same one.
 *
 * @param characters asked before a character is posed
 * @param hitboxes asked of the hitboxes of those that pass
 */
public record Filter(Characters characters, Predicate<Hitbox> hitboxes) {
    /** Every hitbox of everybody, corpses too. */
    public static final Filter ALL = new Filter((id, state) -> true, hitbox -> true);

    /** Everybody who was not {@linkplain CharacterState#isDead dead} at the time asked about. It is the default. */
    public static final Filter LIVING = ALL.where((id, state) -> !state.isDead());

    /** A test of characters. */
    @FunctionalInterface
    public interface Characters {
        /** Whether a character can be touched, given its state at the time asked about. Do not keep the state. */
        boolean test(int id, CharacterState state);
    }

    /** This filter, narrowed to the characters that pass a test. */
    public Filter where(Characters test) {
        return new Filter((id, state) -> characters.test(id, state) && test.test(id, state), hitboxes);
    }

    /** This filter, passing through the members of a {@linkplain CharacterState#team team}. */
    public Filter exceptTeam(int team) {
        return where((id, state) -> state.team() != team);
    }

    /** This filter, narrowed to the hitboxes of some groups. */
    public Filter onlyGroups(String... groups) {
        List<String> names = List.of(groups);
        return new Filter(characters, hitboxes.and(hitbox -> names.contains(hitbox.group())));
    }

    /** This filter, passing through the hitboxes of some groups. */
    public Filter exceptGroups(String... groups) {
        List<String> names = List.of(groups);
        return new Filter(characters, hitboxes.and(hitbox -> !names.contains(hitbox.group())));
    }
}
