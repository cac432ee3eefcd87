using System.IO;
using UnityEngine;

namespace Cuebake
{
    /// <summary>Plays a recording, and sets a mouth each frame by the position of the sound.</summary>
    [RequireComponent(typeof(AudioSource))]
    public sealed class CuebakeSpeaker : MonoBehaviour
    {
        [Tooltip("Inside Resources: the folder that --voice named, with each NAME.mouth.json beside its recording.")]
        public string voiceFolder = "voice";
        public SkinnedMeshRenderer face;
        [Tooltip("Follows the curve, unless the file was made with --rig.")]
        public string blendShape = "MouthOpen";
        public SpriteRenderer drawing;
        [Tooltip("For A to H, and X.")]
        public Sprite[] drawings = new Sprite[9];

        Mouth mouth;

        public AudioSource Source => GetComponent<AudioSource>();

        /// <summary>Takes a Beat's Audio. False if there is no such recording.</summary>
        public bool Say(string audio)
        {
            string name = voiceFolder + "/" + Path.ChangeExtension(audio, null);
            TextAsset track = Resources.Load<TextAsset>(name + ".mouth");
            Show(-1);
            mouth = track ? Mouth.Load(track.text) : null;
            Source.clip = Resources.Load<AudioClip>(name);
            Source.Play();
            return Source.clip;
        }

        void LateUpdate() => Show(Source.isPlaying ? (double)Source.timeSamples / Source.clip.frequency : -1);

        /// <summary>Before its start, a mouth is at rest.</summary>
        void Show(double seconds)
        {
            if (mouth == null) return;
            if (drawing) drawing.sprite = drawings["ABCDEFGHX".IndexOf(mouth.Shape(seconds))];
            if (!face) return;
            if (mouth.Channels.Count == 0) SetWeight(blendShape, mouth.Open(seconds));
            foreach (string channel in mouth.Channels.Keys) SetWeight(channel, mouth.Weight(channel, seconds));
        }

        void SetWeight(string name, float weight)
        {
            int index = face.sharedMesh.GetBlendShapeIndex(name);
            if (index >= 0) face.SetBlendShapeWeight(index, 100 * weight);
        }
    }
}
