// Fits a frame's name into a box, giving up the least meaning: the package, the signature, then words.
import { TRAIT } from './profile.js';

export class Font {
  /** @param {Pick<CanvasRenderingContext2D, 'font' | 'measureText'>} context is set to the font */
  constructor(context) {
    this.context = context;
    /** @type {Map<string, number>} measureText is too slow to call for every way to shorten every name */
    this.advances = new Map();
  }

  /**
   * The longest start of the text that fits, and its width.
   * @param {string} text
   * @param {number} room
   */
  fitting(text, room = Infinity) {
    let length = 0;
    let width = 0;
    for (const character of text) {
      const advance = this.advances.get(character) ?? this.context.measureText(character).width;
      this.advances.set(character, advance);
      if (width + advance > room) break;
      width += advance;
      length += character.length;
    }
    return { length, width };
  }

  /** @param {string} text */
  width(text) {
    return this.fitting(text).width;
  }

  /**
   * @param {string[]} texts
   * @param {number} room
   */
  firstThatFits(texts, room) {
    return texts.find((text) => this.fitting(text, room).length === text.length);
  }

  /**
   * A method's first words say what it does: processConfigBeanDefinitions becomes processConfig….
   * @param {string} text
   * @param {number} room
   * @param {Rules} rules
   */
  firstWords(text, room, { leastLetters }) {
    if (this.firstThatFits([text], room)) return text;
    const { length } = this.fitting(text, room - this.width('…'));
    return length >= leastLetters ? `${text.slice(0, length)}…` : undefined;
  }

  /**
   * A class's last words say what it is: ConfigurationClassPostProcessor becomes …PostProcessor.
   * @param {string} text
   * @param {string} suffix
   * @param {number} room
   * @param {Rules} rules
   */
  lastWords(text, suffix, room, { leastLetters, longestLabel }) {
    const tail = text.slice(-longestLabel);
    const starts = [...tail.matchAll(/[a-z](?=[A-Z])|[$_ /.:](?=\w)/g)].map(({ index }) => index + 1);
    const endings = starts
      .filter((start) => start + leastLetters <= tail.length)
      .map((start) => `…${tail.slice(start)}${suffix}`);
    return this.firstThatFits([text + suffix, ...endings], room);
  }
}

/**
 * One line or, where allowed, the class above the method. None if nothing that fits would mean anything.
 * @param {import('./profile.js').Profile} profile
 * @param {number} name
 * @param {Font} font
 * @param {number} room
 * @param {boolean} mayWrap
 * @returns {string[]}
 */
export function fitName(profile, name, font, room, mayWrap) {
  const { type, method, signature } = profile.nameParts(name);
  const { rules } = profile.manifest;
  const whole = font.firstThatFits([profile.names[name], type + method + signature, type + method], room);
  if (whole) return [whole];
  const bareType = type.replace(/[.:]{1,2}$/, '');
  const typeLine = type && (font.lastWords(bareType, '', room, rules) ?? font.firstWords(bareType, room, rules));
  const methodLine = font.firstWords(method.replace(/^[^ ]*\/(?=.)/, ''), room, rules);
  if (mayWrap && typeLine && methodLine) return [typeLine, methodLine];
  const both = type && font.lastWords(bareType, type.slice(bareType.length) + method, room, rules);
  const line = both || (profile.traits[name] & TRAIT.generic && typeLine) || methodLine;
  return line ? [line] : [];
}
