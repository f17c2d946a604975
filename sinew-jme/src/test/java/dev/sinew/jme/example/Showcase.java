package dev.sinew.jme.example;

import com.jme3.app.FlyCamAppState;
import com.jme3.app.SimpleApplication;
import com.jme3.asset.TextureKey;
import com.jme3.input.KeyInput;
import com.jme3.input.controls.ActionListener;
import com.jme3.input.controls.KeyTrigger;
import com.jme3.light.DirectionalLight;
import com.jme3.material.Material;
import com.jme3.material.Materials;
import com.jme3.math.ColorRGBA;
import com.jme3.math.FastMath;
import com.jme3.math.Vector3f;
import com.jme3.renderer.queue.RenderQueue.ShadowMode;
import com.jme3.scene.Geometry;
import com.jme3.scene.Node;
import com.jme3.scene.shape.Box;
import com.jme3.shadow.DirectionalLightShadowRenderer;
import com.jme3.system.AppSettings;
import dev.sinew.core.animator.AnimGraph;
import dev.sinew.core.animator.Animator;
import dev.sinew.core.animator.State;
import dev.sinew.core.mesh.Texture;
import dev.sinew.core.model.Model;
import dev.sinew.core.sample.Mannequin;
import dev.sinew.core.snapshot.AnimSet;
import dev.sinew.gltf.Gltf;
import dev.sinew.jme.SinewControl;
import dev.sinew.jme.SinewSpatials;
import dev.sinew.m2.model.M2Model;
import dev.sinew.soft.body.Collider;
import dev.sinew.soft.body.Cut;
import dev.sinew.soft.body.SoftBody;
import dev.sinew.soft.meshing.SampleBody;
import java.io.ByteArrayInputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

/** A row of characters, each playing a clip, and a melon to cut. Takes a glTF or M2 file, or shows the mannequin. */
public final class Showcase extends SimpleApplication {
    private static final int TICK_RATE = 60;
    private static final int MOST_CHARACTERS = 8;

    private final Model model;
    private final SampleBody sample = SampleBody.melon(3000);
    private final SoftBody melon = new SoftBody(sample.mesh(), sample.material());
    private float owed;
    private int cuts;

    private Showcase(Model model) {
        super(new FlyCamAppState());
        this.model = model;
    }

    public static void main(String[] args) {
        Showcase app = new Showcase(args.length == 0 ? Mannequin.create() : open(Path.of(String.join(" ", args))));
        AppSettings settings = new AppSettings(true);
        settings.setTitle("Sinew: Space cuts the melon, dragging looks around, WASD moves, Esc quits");
        settings.setResolution(1280, 720);
        settings.setSamples(4);
        settings.setAudioRenderer(null);
        app.setSettings(settings);
        app.setShowSettings(false);
        app.start();
    }

    private static Model open(Path file) {
        return file.toString().toLowerCase(Locale.ROOT).endsWith(".m2")
                ? M2Model.open(file).model()
                : Gltf.read(file);
    }

    @Override
    public void simpleInitApp() {
        addStage();
        addCharacters();

        melon.add(Collider.ground(0));
        Node jelly = SinewSpatials.softBody(melon, textured(sample.outside()), textured(sample.inside()));
        rootNode.attachChild(jelly.scale(2).move(0, 0, 2.4f));
        inputManager.addMapping("Cut", new KeyTrigger(KeyInput.KEY_SPACE));
        inputManager.addListener((ActionListener) (name, pressed, seconds) -> cut(pressed), "Cut");
    }

    private void addCharacters() {
        List<AnimSet.Entry> entries = model.clips().stream()
                .filter(clip -> !clip.streamed())
                .map(clip -> clip.name())
                .distinct()
                .limit(MOST_CHARACTERS)
                .map(name -> AnimSet.Entry.loop(model.clip(name)))
                .toList();
        AnimSet clips = new AnimSet(model.skeleton(), entries, model.globalLoops(), List.of());
        Node prototype = SinewSpatials.character(model, assetManager);
        prototype.scale(2.3f / model.size()).rotate(0, 0.4f, 0);

        int count = Math.max(entries.size(), 1);
        for (int place = 0; place < count; place++) {
            Node character = prototype.clone(false);
            rootNode.attachChild(character.move(1.05f * place - 0.525f * (count - 1), 0, 0));
            SinewControl control = SinewControl.attach(character, clips);
            if (place < entries.size()) {
                State state = State.clip("playing", entries.get(place).name());
                control.play(new Animator(
                        AnimGraph.builder(clips.table()).state(state).build(), TICK_RATE));
            }
        }
    }

    private void cut(boolean pressed) {
        if (!pressed) {
            return;
        }
        float angle = 0.5f + 1.1f * cuts++;
        var across = new org.joml.Vector3f(FastMath.cos(angle), 0, FastMath.sin(angle));
        melon.cut(Cut.plane(new org.joml.Vector3f(), across));

        // Toss the pieces apart, each away from the side of the cut that it lies on.
        var point = new org.joml.Vector3f();
        float[] sides = new float[melon.pieceCount()];
        for (int particle = 0; particle < melon.particleCount(); particle++) {
            sides[melon.piece(particle)] += melon.position(particle, point).dot(across);
        }
        for (int particle = 0; particle < melon.particleCount(); particle++) {
            melon.setVelocity(
                    particle, point.set(0, 1, 0).fma(0.4f * Math.signum(sides[melon.piece(particle)]), across));
        }
    }

    @Override
    public void simpleUpdate(float seconds) {
        for (owed = Math.min(owed + seconds * TICK_RATE, 4); owed >= 1; owed--) {
            melon.step(1f / TICK_RATE);
        }
    }

    private void addStage() {
        viewPort.setBackgroundColor(new ColorRGBA(0.3f, 0.36f, 0.45f, 1));
        cam.setFrustumPerspective(38, (float) cam.getWidth() / cam.getHeight(), 0.1f, 100);
        cam.setLocation(new Vector3f(0, 2.1f, 7.6f));
        cam.lookAt(new Vector3f(0, 0.7f, 0), Vector3f.UNIT_Y);
        flyCam.setDragToRotate(true);

        // The PBR material takes its ambient light from a probe; two fill lights are a cheap stand-in.
        DirectionalLight sun = new DirectionalLight(new Vector3f(0.5f, -0.8f, -0.6f), ColorRGBA.White.mult(0.9f));
        rootNode.addLight(sun);
        rootNode.addLight(new DirectionalLight(new Vector3f(-0.8f, 0.1f, -0.5f), ColorRGBA.White.mult(0.3f)));
        rootNode.addLight(new DirectionalLight(new Vector3f(0.3f, 0.1f, 1), ColorRGBA.White.mult(0.3f)));
        DirectionalLightShadowRenderer shadows = new DirectionalLightShadowRenderer(assetManager, 2048, 1);
        shadows.setLight(sun);
        shadows.setShadowIntensity(0.45f);
        shadows.setShadowZExtend(12);
        viewPort.addProcessor(shadows);
        rootNode.setShadowMode(ShadowMode.Cast);

        Geometry floor = new Geometry("Floor", new Box(40, 0.1f, 40), matt());
        floor.getMaterial().setColor("BaseColor", new ColorRGBA(0.42f, 0.45f, 0.5f, 1));
        floor.setShadowMode(ShadowMode.Receive);
        rootNode.attachChild(floor.move(0, -0.1f, 0));
    }

    private Material matt() {
        Material material = new Material(assetManager, Materials.PBR);
        material.setFloat("Metallic", 0);
        material.setFloat("Roughness", 0.7f);
        return material;
    }

    private Material textured(Texture png) {
        Material material = matt();
        TextureKey key = new TextureKey(png.name() + ".png");
        material.setTexture(
                "BaseColorMap", assetManager.loadAssetFromStream(key, new ByteArrayInputStream(png.bytes())));
        return material;
    }
}
