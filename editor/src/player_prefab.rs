//! Makes the player prefab behave like the other tuned files: it opens with its scripts in the
//! inspector, and each change is saved.

use crate::open_scene;
use fyroxed_base::Editor;
use fyroxed_base::message::Message;
use fyroxed_base::plugin::EditorPlugin;
use std::path::Path;

const PLAYER_PREFAB: &str = "data/prefabs/player.rgs";

pub struct PlayerPrefab;

fn is_player_prefab_open(editor: &Editor) -> bool {
    editor.scenes.current_scene_entry_ref().path.as_deref() == Some(Path::new(PLAYER_PREFAB))
}

impl EditorPlugin for PlayerPrefab {
    fn on_scene_changed(&mut self, editor: &mut Editor) {
        if let Some((scene, _)) =
            open_scene::current(editor).filter(|_| is_player_prefab_open(editor))
            && open_scene::selected(editor).is_empty()
        {
            editor.message_sender.do_command(open_scene::selecting(scene.scene_content_root));
        }
    }

    fn on_message(&mut self, message: &Message, editor: &mut Editor) {
        if open_scene::changes_scene(message) && is_player_prefab_open(editor) {
            let id = editor.scenes.current_scene_entry_ref().id;
            editor.message_sender.send(Message::SaveScene { id, path: PLAYER_PREFAB.into() });
        }
    }
}
