package dev.sinew.character;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.character.ClipRoles.Pick;
import dev.sinew.core.support.Spatial;
import dev.sinew.core.support.Vec;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Drafts the blend space of a character's gaits: where each lies, and how to play them so that they keep in step. */
final class MoveDraft {
    /** Gaits whose steps fall within this share of a cycle of each other blend well as they are. */
    private static final double IN_STEP = 0.06;

    /** A gait within this many degrees of its course is left as it is. */
    private static final double ON_COURSE = 5;

    /**
     * A clip as the blend space plays it.
     *
     * @param reversed whether it plays backwards
     * @param veer the degrees to the right by which it is turned
     */
    record Stride(String name, Pick pick, boolean reversed, int veer) {
        Stride(Pick pick) {
            this(pick.name(), pick, false, 0);
        }
    }

    private final double scale;
    private final List<Stride> strides = new ArrayList<>();

    /** @param twists whether the body has a spine that lets it go one way and face another */
    MoveDraft(ClipRoles roles, double scale, boolean twists) {
        this.scale = scale;
        List<Stride> ahead = stridesOf(roles, Role.WALK, Role.RUN);
        if (ahead.isEmpty()) {
            return;
        }
        strides.addAll(ahead);
        List<Stride> back = stridesOf(roles, Role.BACK);
        if (back.isEmpty()
                && (twists || !stridesOf(roles, Role.LEFT, Role.RIGHT).isEmpty())) {
            back = List.of(new Stride(Role.BACK.key, ahead.get(0).pick, true, 0));
        }
        for (Role course : Role.values()) {
            if (!course.isGait() || course.course == 0) {
                continue;
            }
            List<Stride> paces = course == Role.BACK ? back : stridesOf(roles, course);
            if (twists && paces.isEmpty()) {
                paces = Math.abs(course.course) > 90 ? back : ahead;
            }
            for (int pace = 0; pace < paces.size(); pace++) {
                Stride stride = paces.get(pace);
                double off = Math.IEEEremainder(course.course - ClipRoles.course(velocity(stride)), 360);
                int veer = twists && Math.abs(off) > ON_COURSE ? (int) Math.rint(off) : 0;
                strides.add(new Stride(course.nameAt(pace), stride.pick, stride.reversed, veer));
            }
        }
    }

    private static List<Stride> stridesOf(ClipRoles roles, Role... wanted) {
        return roles.picks().stream()
                .filter(pick -> List.of(wanted).contains(pick.role()))
                .map(Stride::new)
                .toList();
    }

    /** None for a model that cannot go forwards. */
    List<Stride> strides() {
        return strides;
    }

    /**
     * Gives a gait's clip the range that is one cycle long and has the left foot forward when the others do. The first of
     * the gaits with the fewest cycles sets the beat.
     */
    void keepInStep(Stride stride, ObjectNode clip) {
        ClipMotion motion = stride.pick.motion();
        if (motion.cycles() == 0) {
            return;
        }
        double beat = strides.stream()
                .map(other -> other.pick.motion())
                .filter(other -> other.cycles() > 0)
                .min(Comparator.comparingInt(ClipMotion::cycles))
                .orElse(motion)
                .lead();
        // Played backwards, a foot leads where it trailed, and the cycle runs the other way.
        double late = Math.IEEEremainder(stride.reversed ? motion.lead() + 0.5 + beat : motion.lead() - beat, 1);
        if (motion.cycles() > 1 || Math.abs(late) > IN_STEP) {
            double cycle = (double) motion.duration() / motion.cycles();
            BigDecimal from = Draft.rounded((late + 1) % 1 * cycle - 0.0005, 3).max(BigDecimal.ZERO);
            clip.putArray("range").add(from).add(from.add(Draft.rounded(cycle, 3)));
        }
    }

    void writeMove(ObjectNode state) {
        write(state, strides);
    }

    void writeSneak(ObjectNode state, Pick sneak) {
        write(state, List.of(new Stride(sneak)));
    }

    /** Gaits that all go ahead follow the speed alone, in whichever direction the character is moved. */
    private void write(ObjectNode state, List<Stride> gaits) {
        boolean ahead = gaits.stream().allMatch(stride -> stride.pick.role().course == 0 && !stride.reversed);
        ArrayNode axes = state.putArray("blend").add(ahead ? "speed" : "forward");
        if (!ahead) {
            axes.add("strafe");
        }
        ArrayNode points = state.put("velocity", true).putArray("clips");
        Set<List<BigDecimal>> places = new HashSet<>();
        for (Stride stride : gaits) {
            Vec velocity = velocity(stride);
            List<BigDecimal> place = ahead
                    ? List.of(Draft.rounded(velocity.length(), 3))
                    : List.of(Draft.rounded(velocity.z, 3), Draft.rounded(-velocity.x, 3));
            if (places.add(place)) {
                ObjectNode point = points.addObject().put("clip", stride.name);
                place.forEach(point.putArray("at")::add);
                if (stride.reversed) {
                    point.put("speed", -1);
                }
            }
        }
    }

    /** In metres a second. */
    private Vec velocity(Stride stride) {
        Pick pick = stride.pick;
        Vec velocity = pick.velocity().length() > 0
                ? Spatial.scaled(pick.velocity(), scale)
                : Spatial.turned(
                        Spatial.about(new Vec(0, -1, 0), pick.role().course), new Vec(0, 0, pick.role().usualSpeed));
        return Spatial.turned(Spatial.about(new Vec(0, -1, 0), stride.veer), velocity)
                .scale(stride.reversed ? -1 : 1);
    }
}
