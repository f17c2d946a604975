package dev.sinew.viewer;

import dev.sinew.arena.match.Arms;
import dev.sinew.character.GameCharacter;
import dev.sinew.core.BadInputException;
import dev.sinew.core.format.Outfit;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.soft.body.SavedSession;
import dev.sinew.soft.body.SoftMaterial;
import dev.sinew.soft.mesh.TetMesh;
import dev.sinew.viewer.internal.figure.Subject;
import dev.sinew.viewer.internal.match.LiveMatch;
import dev.sinew.viewer.internal.match.LoggedMatch;
import dev.sinew.viewer.internal.soft.Setup;
import dev.sinew.viewer.internal.soft.SoftScene;
import dev.sinew.viewer.internal.soft.Specimen;
import java.net.URI;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A web page, served to this machine alone, that shows a character, a match and a soft body. Each open page has a
 * playback, a match and a body of its own. Safe on any thread.
 *
 * <pre>{@code
 * try (Viewer viewer = Viewer.builder().model(Models.open(Path.of("Knight.glb"))).start(0)) {
 *     System.out.println(viewer.address());
 *     System.in.read();
 * }
 * }</pre>
 */
public final class Viewer implements AutoCloseable {
    private final Server server;
    private final String firstView;

    private Viewer(Server server, String firstView) {
        this.server = server;
        this.firstView = firstView;
    }

    /** Starts from the samples: the mannequin, a live match of it, and generated soft bodies. */
    public static Builder builder() {
        return new Builder();
    }

    /**
     * The page's address, with the token that lets its holder in. It opens on the soft body, or on the match if a shot log or a weapon was
     * given, and else on the character.
     */
    public URI address() {
        return URI.create(server.address() + firstView);
    }

    /** Disconnects every page and stops listening. */
    @Override
    public void close() {
        server.close();
    }

    /** What to show in place of the samples. For one thread. */
    public static final class Builder {
        private final List<Model> lenders = new ArrayList<>();
        private @Nullable Model model;
        private @Nullable GameCharacter character;
        private List<String> paths = List.of();
        private @Nullable ModelOpener opener;
        private @Nullable Outfit outfit;
        private @Nullable Path log;
        private @Nullable Arms arms;
        private final Map<String, Supplier<Specimen>> specimens = new LinkedHashMap<>();

        private Builder() {}

        /** Shows a model. Its hitboxes and states are drafted when a page first needs them. */
        public Builder model(Model shown) {
            model = shown;
            character = null;
            return this;
        }

        /** Shows a character's model, with the character's own hitboxes and states. */
        public Builder character(GameCharacter shown) {
            model = shown.model();
            character = shown;
            return this;
        }

        /** Lists another model's clips too in the character view, retargeted. The match does not play them. */
        public Builder clipsFrom(Model lender) {
            lenders.add(lender);
            return this;
        }

        /**
         * Lets a page search these models, and pick one and one of its variants. The first is shown at first; a model
         * that was given too stands for it.
         */
        public Builder browse(List<String> models, ModelOpener opensOne) {
            paths = List.copyOf(models);
            opener = opensOne;
            return this;
        }

        /** Offers the choices of parts and images that the model's format has, such as an M2's geosets. */
        public Builder outfit(Outfit choices) {
            outfit = choices;
            return this;
        }

        /** Arms the bots of the live match, who otherwise have rifles. */
        public Builder weapon(Arms everybodys) {
            arms = everybodys;
            return this;
        }

        /** Shows the first 5,000 shots of a log, played with this character, in place of a live match. */
        public Builder shotLog(Path file) {
            log = file;
            return this;
        }

        /**
         * Shows a soft body.
         *
         * @param mesh in metres, with y up
         * @param outside the image for its skin, or null for a plain colour. It is drawn only if the mesh has UVs
         * @param inside the same for faces that are cut open
         */
        public Builder softBody(
                String name, TetMesh mesh, SoftMaterial material, @Nullable Texture outside, @Nullable Texture inside) {
            specimens.clear();
            specimens.put(name, () -> Specimen.of(mesh, material, outside, inside, List.of(), Setup.LOOSE));
            return this;
        }

        /**
         * Shows the soft bodies of a session as they are now, with their skins, cuts, holds and images. Each page goes on
         * from there with a copy.
         *
         * @throws IllegalArgumentException if the session has no body
         */
        public Builder softSession(String name, SavedSession session) {
            Specimen specimen = Specimen.of(name, session);
            specimens.clear();
            specimens.put(name, () -> specimen);
            return this;
        }

        /**
         * Starts listening on 127.0.0.1.
         *
         * @param port up to 65,535, or 0 for any that is free
         * @throws BadInputException if the port is taken, or the shot log is damaged or of another character
         */
        public Viewer start(int port) {
            Model shown = model != null ? model : Mannequin.create();
            Subject subject = new Subject(shown, character, outfit);
            for (Model lender : lenders) {
                shown = shown.withClipsFrom(lender);
            }
            Subject borrower = lenders.isEmpty() ? subject : subject.withModel(shown);
            Map<String, Supplier<Specimen>> bodies = new LinkedHashMap<>(specimens);
            Specimen.samples().forEach(bodies::putIfAbsent);
            Arms played = arms == null ? Arms.RIFLE : arms;
            Shelf shelf = new Shelf(paths, opener, model != null);
            LoggedMatch logged = log == null ? null : new LoggedMatch(log, subject);
            Map<String, Server.View> views = Map.of(
                    "character", query -> shelf.characterScene(query, borrower),
                    "match",
                            query -> logged == null
                                    ? new LiveMatch(shelf.subject(query, subject), played)
                                    : logged.open(),
                    "soft", query -> new SoftScene(bodies));
            return new Viewer(
                    new Server(port, views),
                    !specimens.isEmpty() ? "#soft" : log != null || arms != null ? "#match" : "");
        }
    }
}
