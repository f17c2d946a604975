package dev.sinew.viewer.internal.character;

import dev.sinew.core.BadInputException;
import dev.sinew.core.clip.ClipInfo;
import dev.sinew.core.clip.ClipSource;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.mesh.MeshPart;
import dev.sinew.core.model.ClipOrigin;
import dev.sinew.core.model.Model;
import dev.sinew.core.pose.Pose;
import dev.sinew.core.snapshot.AnimSnapshot;
import dev.sinew.core.stream.ClipLibrary;
import dev.sinew.gltf.ExportReport;
import dev.sinew.gltf.Gltf;
import dev.sinew.gltf.WriteOptions;
import dev.sinew.viewer.internal.figure.MeshPackets;
import dev.sinew.viewer.internal.figure.Solid;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.figure.Wardrobe;
import dev.sinew.viewer.internal.wire.Packet;
import dev.sinew.viewer.internal.wire.Request;
import dev.sinew.viewer.internal.wire.Scene;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One page's character, with a clip library of its own. */
public final class CharacterScene implements Scene {
    private static final Pattern IDLE = Pattern.compile("(?i)idle|stand");

    record Row(int index, String name, float duration) {}

    record Attached(int joint, Solid solid) {}

    private final Subject subject;
    private final Model model;
    private final Wardrobe wardrobe;
    private final ClipLibrary library;
    private final ClipSlots playback;
    private final RestBox box;
    private final int upperBody;
    private String sentLibrary = "";
    private int sourceFor = ClipSlots.EMPTY;
    private @Nullable SourceFigure source;
    private @Nullable Model sentLender;
    private @Nullable Integer shownFor;
    private Outfit.PassMotion passMotion;

    public CharacterScene(Subject subject) {
        this.subject = subject;
        model = subject.model();
        wardrobe = subject.newWardrobe();
        passMotion = wardrobe.passMotion(Outfit.AT_REST);
        library = new ClipLibrary(model, Long.MAX_VALUE);
        playback = new ClipSlots(library);
        box = RestBox.of(model.skeleton(), wardrobe.worn());
        upperBody = UpperBody.root(model);
        playback.overlay(upperBody, false);
    }

    @Override
    public void introduce(Consumer<Packet> page) {
        List<ClipInfo> clips = model.clips();
        List<Row> rows = IntStream.range(0, clips.size())
                .filter(clip -> clips.get(clip).playback() != ClipInfo.Playback.GLOBAL)
                .mapToObj(clip ->
                        new Row(clip, clips.get(clip).name(), clips.get(clip).duration()))
                .toList();
        rows.stream()
                .min(Comparator.comparingInt(
                        row -> IDLE.matcher(row.name).find() ? row.name.length() : Integer.MAX_VALUE))
                .ifPresent(row -> playback.assign(0, row.index));
        page.accept(new Packet("model")
                .put("name", model.name())
                .put("joints", model.jointNames())
                .put(
                        "vertices",
                        model.parts().stream().mapToLong(MeshPart::vertexCount).sum())
                .put("clips", rows)
                .put("overlayRoot", upperBody)
                .put("box", box.corners()));
        page.accept(wardrobe.packWithPasses(model.skeleton(), page));
        page.accept(wardrobe.describe());
    }

    @Override
    public Packet frame(double seconds, Consumer<Packet> page) {
        playback.collect(missing -> page.accept(Packet.notice(String.valueOf(missing.getMessage()))));
        playback.advance(seconds);
        reportLibrary(page);
        int leading = playback.leadingClip();
        if (shownFor == null || shownFor != leading) {
            shownFor = leading;
            int clip = leading == ClipSlots.EMPTY ? Outfit.AT_REST : leading;
            passMotion = wardrobe.passMotion(clip);
            page.accept(new Packet("shown").put("parts", wardrobe.shown(clip)));
        }
        if (sourceFor != leading) {
            sourceFor = leading;
            showSource(leading, page);
        }
        Packet frame = new Packet("frame");
        Pose pose = playback.pose();
        if (source != null) {
            frame.put("source", frame.floats(source.pose(playback.leadingRatio(), pose)));
        }
        double into = leading == ClipSlots.EMPTY
                ? 0
                : playback.leadingRatio() * model.clips().get(leading).duration();
        frame.put("passes", frame.floats(passMotion.at(into, playback.clock())));
        return frame.put("pose", frame.floats(MeshPackets.flatten(pose)))
                .put("snapshot", playback.snapshot().toString())
                .put("slots", playback.slots());
    }

    @Override
    public void handle(Request request, Consumer<Packet> page) {
        int lastClip = model.clips().size() - 1;
        switch (request.type()) {
            case "assign" -> playback.assign(slot(request), request.integer("clip", ClipSlots.EMPTY, lastClip));
            case "weigh" -> playback.weigh(slot(request), (float) request.number("weight", 0, 1));
            case "scrub" -> playback.scrub(slot(request), request.number("ratio", 0, 1));
            case "inStep" -> playback.keepInStep(request.flag("on"));
            case "overlay" ->
                playback.overlay(
                        request.integer("root", -1, model.skeleton().jointCount() - 1), request.flag("additive"));
            case "unload" -> playback.unload(request.integer("clip", 0, lastClip));
            case "retry" -> library.forgetMissing();
            case "piece" -> {
                wardrobe.switchPiece(request);
                shownFor = null;
            }
            case "image" -> changeImage(request, page);
            case "hitboxes" -> page.accept(hitboxes());
            case "export" -> export(page);
            default -> throw request.unknown();
        }
    }

    @Override
    public void close() {
        library.close();
    }

    private static int slot(Request request) {
        return request.integer("slot", 0, AnimSnapshot.SLOTS - 1);
    }

    /** Brings on the model that a clip was borrowed from, if it was. */
    private void showSource(int clip, Consumer<Packet> page) {
        source = null;
        ClipOrigin origin = clip == ClipSlots.EMPTY ? null : model.origin(clip).orElse(null);
        if (origin == null) {
            return;
        }
        try {
            SourceFigure figure = new SourceFigure(origin, model, library.await(clip), box);
            if (sentLender != origin.lender()) {
                page.accept(figure.mesh(page));
                sentLender = origin.lender();
            }
            page.accept(figure.describe());
            source = figure;
        } catch (BadInputException gone) {
            page.accept(Packet.notice("The clip's source cannot be shown. " + gone.getMessage()));
        }
    }

    private void changeImage(Request request, Consumer<Packet> page) {
        try {
            wardrobe.chooseImage(request);
            page.accept(wardrobe.packWithPasses(model.skeleton(), page));
            shownFor = null;
        } finally {
            page.accept(wardrobe.describe());
        }
    }

    private void reportLibrary(Consumer<Packet> page) {
        List<ClipLibrary.State> states = IntStream.range(0, model.clips().size())
                .mapToObj(library::state)
                .toList();
        long bytes = library.stats().residentBytes();
        String now = states.toString() + bytes;
        if (!now.equals(sentLibrary)) {
            sentLibrary = now;
            page.accept(new Packet("library").put("states", states).put("bytes", bytes));
        }
    }

    private Packet hitboxes() {
        return new Packet("hitboxes")
                .put(
                        "hitboxes",
                        subject.character().body().hitboxes().stream()
                                .map(hitbox -> new Attached(hitbox.joint(), Solid.of(hitbox.shape())))
                                .toList());
    }

    /** Exports the model as it is dressed now, with every clip that can be read. */
    private void export(Consumer<Packet> page) {
        List<ClipSource> clips = IntStream.range(0, model.clips().size())
                .mapToObj(clip -> new ClipSource(model.clips().get(clip), () -> model.curves(clip)))
                .toList();
        Model dressed = new Model(model.name(), model.skeleton(), wardrobe.worn(), model.attachments(), clips);
        ByteArrayOutputStream glb = new ByteArrayOutputStream();
        ExportReport report;
        try {
            report = Gltf.write(dressed, glb, WriteOptions.DEFAULT);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        List<String> skipped = Stream.concat(report.skippedClips().stream(), report.skippedTextures().stream())
                .map(ExportReport.Skipped::name)
                .toList();
        if (!skipped.isEmpty()) {
            page.accept(Packet.notice("The export lacks what could not be read: " + String.join(", ", skipped)));
        }
        Packet packet = new Packet("export");
        page.accept(packet.put("name", model.name() + ".glb").put("bytes", packet.bytes(glb.toByteArray())));
    }
}
