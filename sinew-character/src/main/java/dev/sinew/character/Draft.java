package dev.sinew.character;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.util.MinimalPrettyPrinter;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.model.Model;
import dev.sinew.rewind.hitbox.Hitbox;
import dev.sinew.rewind.hitbox.Point;
import dev.sinew.rewind.hitbox.Shape;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * A working first character file for a model: clips picked by their names and their motion, states that use them, a scale, a facing, and
 * hitboxes fitted to the mesh. The same model gives the same draft everywhere. Immutable.
 */
public final class Draft {
    /**
     * How well the hitboxes fit the body's vertices in the rest pose. Weapons, capes and hidden parts do not count.
     *
     * @param coverage the share of vertices that lie inside a hitbox, from 0 to 1
     * @param looseness the mean distance, in metres, from a covered vertex out to the surface of the hitboxes
     * @param vertices how many were measured; with none, the other two are 0
     */
    public record Fit(double coverage, double looseness, int vertices) {}

    private static final ObjectWriter ONE_LINE = new ObjectMapper()
            .enable(JsonGenerator.Feature.WRITE_BIGDECIMAL_AS_PLAIN)
            .writer(new Spaced());

    private final ObjectNode json = JsonNodeFactory.instance.objectNode();
    private final Map<String, String> clips = new LinkedHashMap<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final GameCharacter character;
    private final Fit fit;

    private Draft(Model own, Map<String, Model> lenders) {
        Model model = own;
        List<ObjectNode> sources = new ArrayList<>(sourcesOf(own, null));
        for (Map.Entry<String, Model> lender : lenders.entrySet()) {
            model = model.withClipsFrom(lender.getValue());
            sources.addAll(sourcesOf(lender.getValue(), lender.getKey()));
        }
        List<ClipInfo> infos = model.clips();
        BodySurface surface = new BodySurface(model);
        Anatomy anatomy = new Anatomy(model);
        double scale = proposeScale(surface.longestSide());
        ClipRoles roles = new ClipRoles(own, model, new MotionGauge(model, surface), warnings::add);
        json.put("scale", BigDecimal.valueOf(scale).stripTrailingZeros()).put("facing", (int) roles.facing());
        MoveDraft move = new MoveDraft(
                roles, scale, anatomy.isHumanoid() && !anatomy.spine().isEmpty());
        new StatesDraft(sources, roles, move, anatomy)
                .writeTo(json)
                .forEach((name, clip) -> clips.put(name, infos.get(clip).name()));
        ObjectNode hitboxes = json.putObject("hitboxes");
        List<Hitbox> fitted = new HitboxFitter(model, surface, anatomy).fit();
        for (Hitbox hitbox : fitted) {
            ObjectNode written = hitboxes.putObject(hitbox.name());
            written.set("joint", anatomy.reference(hitbox.joint()));
            writeShape(hitbox.shape(), written.put("group", hitbox.group()));
        }
        if (!fitted.isEmpty()) {
            int attack = new WeaponDraft(model, anatomy, roles, surface.longestSide()).writeTo(json, sources, fitted);
            clips.put(WeaponDraft.SWORD, infos.get(attack).name());
        }
        character =
                new GameCharacter(CharacterFile.read(text(null), own, lenders, warnings::add), textWithoutLenders());
        if (character.body().hitboxes().stream()
                .noneMatch(hitbox -> hitbox.group().equals("head"))) {
            warnings.add(own.name() + ": no hitbox is in the group \"head\", so no shot counts as a headshot. Give one"
                    + " that group in the character file");
        }
        fit = surface.measure(character.body().hitboxes(), scale);
    }

    /**
     * Drafts a character. Only the clips that it considers are read.
     *
     * @throws BadInputException if the model has no clip that can be read, or nothing to fit a hitbox to
     */
    public static Draft of(Model model) {
        return of(model, Map.of());
    }

    /**
     * Drafts a character that may also take clips from other models, as when each animation comes in a file of its own.
     *
     * @param lenders the other models, in order of preference, each under its path from the character file's folder
     */
    public static Draft of(Model model, Map<String, Model> lenders) {
        return new Draft(model, lenders);
    }

    /** The character that the draft describes: the same as its file gives. */
    public GameCharacter character() {
        return character;
    }

    /** How well its hitboxes fit. */
    public Fit fit() {
        return fit;
    }

    /** What its user should know, one line each, such as that no hitbox counts as the head. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** The model's clip that was picked for each role that has one, such as "run". */
    public Map<String, String> clips() {
        Map<String, String> picked = new LinkedHashMap<>(clips);
        picked.keySet().removeIf(role -> json.get("clips").get(role).has("slash"));
        return Collections.unmodifiableMap(picked);
    }

    /**
     * The character file, with one clip, state, transition or hitbox a line.
     *
     * @param modelPath the model's path from the file's folder, or null for the built-in mannequin
     */
    public String text(@Nullable String modelPath) {
        ObjectNode file = json.objectNode().put("version", CharacterFile.VERSION);
        if (modelPath != null) {
            file.put("model", modelPath);
        }
        file.setAll(json);
        return lines(file, "") + "\n";
    }

    /** The file for the model that already has its lenders' clips. */
    private String textWithoutLenders() {
        ObjectNode file = json.objectNode().put("version", CharacterFile.VERSION);
        file.setAll(json.deepCopy());
        file.get("clips").forEachEntry((role, clip) -> {
            if (clip instanceof ObjectNode borrowed && borrowed.remove("file") != null) {
                borrowed.put("source", clips.get(role));
            }
        });
        return file.toString();
    }

    /** How the file names each clip that a model has, or lends. */
    private List<ObjectNode> sourcesOf(Model model, @Nullable String lentFrom) {
        List<String> names = model.clips().stream().map(ClipInfo::name).toList();
        Map<String, Integer> first = new HashMap<>();
        List<ObjectNode> sources = new ArrayList<>();
        for (int clip = 0; clip < names.size(); clip++) {
            ObjectNode source =
                    lentFrom == null ? json.objectNode() : json.objectNode().put("file", lentFrom);
            if (lentFrom == null || model.clips().get(clip).playback() != ClipInfo.Playback.GLOBAL) {
                boolean repeated = first.putIfAbsent(names.get(clip), clip) != null;
                sources.add(repeated ? source.put("source", clip) : source.put("source", names.get(clip)));
            }
        }
        return sources;
    }

    /** Models are in metres, centimetres or millimetres, or were shrunk by an exporter's factor of 100. */
    private static double proposeScale(double longestSide) {
        BigDecimal scale = BigDecimal.ONE;
        if (longestSide >= 20 || longestSide < 0.1) {
            scale = scale.movePointLeft((int) Math.floor(StrictMath.log10(longestSide / 0.4)));
        }
        return scale.doubleValue();
    }

    static void writeShape(Shape solid, ObjectNode dest) {
        int places = 3 - (int) Math.floor(StrictMath.log10(solid.reach()));
        if (solid instanceof Shape.Capsule capsule) {
            ObjectNode shape = dest.putObject("capsule");
            put(shape.putArray("from"), capsule.from(), places);
            put(shape.putArray("to"), capsule.to(), places);
            shape.put("radius", rounded(capsule.radius(), places));
        } else if (solid instanceof Shape.Box box) {
            ObjectNode shape = dest.putObject("box");
            put(shape.putArray("centre"), box.centre(), places);
            put(shape.putArray("halfSize"), box.halfSize(), places);
        }
    }

    private static void put(ArrayNode dest, Point point, int places) {
        dest.add(rounded(point.x(), places)).add(rounded(point.y(), places)).add(rounded(point.z(), places));
    }

    static BigDecimal rounded(double value, int places) {
        return new BigDecimal(value).setScale(places, RoundingMode.HALF_UP).stripTrailingZeros();
    }

    /** Gives a line to each member of the file, to each object within those, to each clip of a blend and to each part of a melee weapon. */
    private static String lines(JsonNode node, String indent) {
        boolean ofObjects = node.valueStream().anyMatch(JsonNode::isObject);
        boolean tall = (node.has("blend") && node.path("clips").size() > 2) || node.has("windows");
        if (!tall && (!ofObjects || (indent.length() > 2 && !node.isArray()))) {
            return oneLine(node);
        }
        String inner = indent + "  ";
        StringJoiner lines = new StringJoiner(
                ",\n" + inner, (node.isArray() ? "[\n" : "{\n") + inner, "\n" + indent + (node.isArray() ? "]" : "}"));
        if (node.isArray()) {
            node.forEach(item -> lines.add(lines(item, inner)));
        }
        node.forEachEntry((key, value) -> lines.add(oneLine(key) + ": " + lines(value, inner)));
        return lines.toString();
    }

    private static String oneLine(Object value) {
        try {
            return ONE_LINE.writeValueAsString(value);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Spaced extends MinimalPrettyPrinter {
        @Override
        public void writeObjectFieldValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(": ");
        }

        @Override
        public void writeObjectEntrySeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }

        @Override
        public void writeArrayValueSeparator(JsonGenerator out) throws IOException {
            out.writeRaw(", ");
        }
    }
}
