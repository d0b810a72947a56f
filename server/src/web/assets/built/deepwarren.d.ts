/* tslint:disable */
/* eslint-disable */
export interface Host {
    wake(): void;
    copy(text: string): boolean;
    get(name: string): string | undefined;
    set(name: string, value: string | undefined): void;
    names(): string[];
}


export class Frame {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    atlas_width: number;
    /**
     * Present whenever it has changed.
     */
    get atlas(): Uint8Array | undefined;
    /**
     * Present whenever it has changed.
     */
    set atlas(value: Uint8Array | number[] | null | undefined);
    height: number;
    /**
     * Three bytes for each colour; empty for none.
     */
    get palette(): Uint8Array;
    /**
     * Three bytes for each colour; empty for none.
     */
    set palette(value: Uint8Array | number[]);
    /**
     * Twenty numbers for each: area, source, colour, amounts, and then cell, effect and turn.
     */
    get quads(): Float32Array;
    /**
     * Twenty numbers for each: area, source, colour, amounts, and then cell, effect and turn.
     */
    set quads(value: Float32Array | number[]);
    scale: number;
    width: number;
}

export class Game {
    free(): void;
    [Symbol.dispose](): void;
    /**
     * Keeps it for the next visit, if it is sound.
     */
    add_palette(name: string, bytes: Uint8Array | number[]): void;
    /**
     * `command` is the JSON of a control's.
     */
    choose(command: string): void;
    /**
     * `button` is numbered as in a mouse event.
     */
    click(button: number): void;
    complain(text: string): void;
    /**
     * As JSON.
     */
    document(): string;
    frame(): Frame;
    /**
     * `link` is JSON: the page's address, taken apart, and the secrets that the tab knows.
     */
    constructor(host: Host, link: string);
    /**
     * In how many milliseconds to tick again, if nothing happens first.
     */
    next_tick(): number | undefined;
    point(x?: number | null, y?: number | null): void;
    /**
     * `held` has a bit each for Shift, Ctrl, Alt and Meta. Returns whether the key was the game's.
     */
    press(code: string, typed: string, held: number, repeated: boolean): boolean;
    /**
     * With no `code`, a finger has lifted.
     */
    release(code?: string | null): void;
    resize(width: number, height: number, density: number, is_floor_only: boolean, is_touch: boolean): void;
    scroll(rows: number): void;
    set_focus(has_focus: boolean): void;
    /**
     * `keys` is JSON: pairs of a key's code and what it types.
     */
    set_key_layout(keys: string): void;
    /**
     * With no `buttons`, there is no pad. Returns whether anything has happened.
     */
    set_pad(buttons: number | null | undefined, x: number, y: number, vendor: number): boolean;
    set_text(text: string): void;
    take_requests(): string[];
    take_sounds(): Sound[];
    tap(x: number, y: number): void;
    /**
     * Returns whether to draw.
     */
    tick(): boolean;
}

export class Sound {
    private constructor();
    free(): void;
    [Symbol.dispose](): void;
    /**
     * As JSON. `clip` is null where a bed ends.
     */
    describe(): string;
    samples(): Float32Array;
}

/**
 * What a shader must know of the art, the rate of sounds and the largest palette's file, as JSON.
 */
export function constants(): string;

export type InitInput = RequestInfo | URL | Response | BufferSource | WebAssembly.Module;

export interface InitOutput {
    readonly memory: WebAssembly.Memory;
    readonly __wbg_frame_free: (a: number, b: number) => void;
    readonly __wbg_game_free: (a: number, b: number) => void;
    readonly __wbg_get_frame_atlas: (a: number) => [number, number];
    readonly __wbg_get_frame_atlas_width: (a: number) => number;
    readonly __wbg_get_frame_height: (a: number) => number;
    readonly __wbg_get_frame_palette: (a: number) => [number, number];
    readonly __wbg_get_frame_quads: (a: number) => [number, number];
    readonly __wbg_get_frame_scale: (a: number) => number;
    readonly __wbg_get_frame_width: (a: number) => number;
    readonly __wbg_set_frame_atlas: (a: number, b: number, c: number) => void;
    readonly __wbg_set_frame_atlas_width: (a: number, b: number) => void;
    readonly __wbg_set_frame_height: (a: number, b: number) => void;
    readonly __wbg_set_frame_palette: (a: number, b: number, c: number) => void;
    readonly __wbg_set_frame_quads: (a: number, b: number, c: number) => void;
    readonly __wbg_set_frame_scale: (a: number, b: number) => void;
    readonly __wbg_set_frame_width: (a: number, b: number) => void;
    readonly __wbg_sound_free: (a: number, b: number) => void;
    readonly constants: () => [number, number];
    readonly game_add_palette: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly game_choose: (a: number, b: number, c: number) => [number, number];
    readonly game_click: (a: number, b: number) => void;
    readonly game_complain: (a: number, b: number, c: number) => void;
    readonly game_document: (a: number) => [number, number, number, number];
    readonly game_frame: (a: number) => number;
    readonly game_new: (a: any, b: number, c: number) => [number, number, number];
    readonly game_next_tick: (a: number) => [number, number];
    readonly game_point: (a: number, b: number, c: number, d: number, e: number) => void;
    readonly game_press: (a: number, b: number, c: number, d: number, e: number, f: number, g: number) => number;
    readonly game_release: (a: number, b: number, c: number) => void;
    readonly game_resize: (a: number, b: number, c: number, d: number, e: number, f: number) => void;
    readonly game_scroll: (a: number, b: number) => void;
    readonly game_set_focus: (a: number, b: number) => void;
    readonly game_set_key_layout: (a: number, b: number, c: number) => [number, number];
    readonly game_set_pad: (a: number, b: number, c: number, d: number, e: number) => number;
    readonly game_set_text: (a: number, b: number, c: number) => void;
    readonly game_take_requests: (a: number) => [number, number];
    readonly game_take_sounds: (a: number) => [number, number];
    readonly game_tap: (a: number, b: number, c: number) => void;
    readonly game_tick: (a: number) => number;
    readonly sound_describe: (a: number) => [number, number];
    readonly sound_samples: (a: number) => [number, number];
    readonly wasm_bindgen__convert__closures_____invoke__h0bb40184cda91bc7: (a: number, b: number, c: any) => [number, number];
    readonly wasm_bindgen__convert__closures_____invoke__hae25d6b1aeb6da47: (a: number, b: number, c: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__hae25d6b1aeb6da47_40: (a: number, b: number, c: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__hae25d6b1aeb6da47_41: (a: number, b: number, c: any) => void;
    readonly wasm_bindgen__convert__closures_____invoke__h9e8ba8b54daefd5f: (a: number, b: number) => void;
    readonly __wbindgen_malloc: (a: number, b: number) => number;
    readonly __wbindgen_realloc: (a: number, b: number, c: number, d: number) => number;
    readonly __wbindgen_free: (a: number, b: number, c: number) => void;
    readonly __wbindgen_exn_store: (a: number) => void;
    readonly __externref_table_alloc: () => number;
    readonly __wbindgen_externrefs: WebAssembly.Table;
    readonly __externref_drop_slice: (a: number, b: number) => void;
    readonly __wbindgen_destroy_closure: (a: number, b: number) => void;
    readonly __externref_table_dealloc: (a: number) => void;
    readonly __wbindgen_start: () => void;
}

export type SyncInitInput = BufferSource | WebAssembly.Module;

/**
 * Instantiates the given `module`, which can either be bytes or
 * a precompiled `WebAssembly.Module`.
 *
 * @param {{ module: SyncInitInput }} module - Passing `SyncInitInput` directly is deprecated.
 *
 * @returns {InitOutput}
 */
export function initSync(module: { module: SyncInitInput } | SyncInitInput): InitOutput;

/**
 * If `module_or_path` is {RequestInfo} or {URL}, makes a request and
 * for everything else, calls `WebAssembly.instantiate` directly.
 *
 * @param {{ module_or_path: InitInput | Promise<InitInput> }} module_or_path - Passing `InitInput` directly is deprecated.
 *
 * @returns {Promise<InitOutput>}
 */
export default function __wbg_init (module_or_path: { module_or_path: InitInput | Promise<InitInput> } | InitInput | Promise<InitInput>): Promise<InitOutput>;
