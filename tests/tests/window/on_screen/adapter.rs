//! A display that nothing can draw on.

use crate::desktop::Desktop;
use crate::failures::assert_refuses;
use crate::game::program;

#[test]
fn with_no_graphics_adapter_it_names_a_driver_to_install() {
    let desktop = Desktop::start();
    let mut command = desktop.command(program());
    for name in ["VK_DRIVER_FILES", "VK_ICD_FILENAMES"] {
        command.env(name, desktop.home.path().join("no-driver.json"));
    }
    assert_refuses(&mut command, &["no graphics adapter", "mesa-vulkan-drivers"]);
}
